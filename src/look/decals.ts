import type { Decal } from '../dress/piece.js';
import { BLACK, RED, SERVICE_COLORS, WHITE, YELLOW } from '../parts/service-colors.js';
import { filledPicture, hexBytes, type Picture } from './color.js';
import { fillOn, rectangle, type Contour, type Fill } from './polygon-fill.js';
import { letter, place, type Lettering } from './lettering.js';
import type { Grid } from './noise.js';

type Legend = Extract<Decal, { kind: 'legend' }>;

const MAX_LETTER_HEIGHT = 0.5;
const MAX_NARROWING = 0.8;
/** The line spacing, in capital heights. */
const LINE_PITCH = 1.45;

/** Breaks text at the space nearest its middle. */
function halves(text: string): string[] {
  const spaces = [...text.matchAll(/\s/g)].map(({ index }) => index);
  const [middle] = spaces.sort((a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2));
  return middle === undefined ? [text] : [text.slice(0, middle), text.slice(middle)];
}

/** Sets text between two sides, on one line or on two where that makes it clearly larger. */
function fitText(text: string, left: number, right: number): Contour[] {
  const widest = (lines: Lettering[]): number => Math.max(...lines.map(({ width }) => width));
  const heightOf = (lines: Lettering[]): number =>
    Math.min(MAX_LETTER_HEIGHT / Math.sqrt(lines.length * 1.5 - 0.5), (right - left) / widest(lines) / MAX_NARROWING);
  const [one, two] = [[letter(text)], halves(text.trim()).map(letter)];
  const lines = heightOf(two) > 1.4 * heightOf(one) ? two : one;
  const height = Math.min(heightOf(lines), 0.75 / (1 + (lines.length - 1) * LINE_PITCH));
  const narrowing = Math.min(1, (right - left) / (widest(lines) * height));
  return lines.flatMap((line, row) =>
    place(line, (left + right) / 2, 0.5 + (row - (lines.length - 1) / 2) * LINE_PITCH * height, height, narrowing),
  );
}

/** Rounds the aspect ratio, so that pipes of nearly the same size share a picture. */
const steppedAspect = ({ aspect }: Legend): number => 2 ** (Math.round(Math.log2(aspect) * 4) / 4);

function drawLegend(fill: Fill, legend: Legend, aspect: number): void {
  const { ink } = SERVICE_COLORS[legend.service];
  const unit = Math.min(aspect / 4, 1.2);
  const [margin, band, inset] = [0.1 * unit, 0.06 * unit, 0.3 * unit];
  const fromTail = (x: number): number => (legend.arrow === 'right' ? x : aspect - x);
  const tip = aspect - inset;
  const [neck, tail, head, shaft] = [tip - 0.32 * unit, tip - 0.62 * unit, 0.26 * unit, 0.09 * unit];
  // prettier-ignore
  const arrow = [tip, 0, neck, head, neck, shaft, tail, shaft, tail, -shaft, neck, -shaft, neck, -head];
  const [left, right] = [inset, tail - 0.14 * unit].map(fromTail).sort((a, b) => a - b);
  for (const x of [margin, aspect - margin - band]) fill([rectangle(x, 0, x + band, 1)], ink);
  fill([arrow.map((value, i) => (i % 2 === 0 ? fromTail(value) : 0.5 + value))], ink);
  fill(fitText(legend.text, left, right), ink);
}

/** `reading` is where the printed needle stands. */
export const DIAL = {
  sweep: 1.5 * Math.PI,
  ticks: 50,
  ticksPerNumber: 10,
  barPerTick: 0.2,
  reading: 0.64,
  danger: 0.8,
};

function drawDial(fill: Fill, isBare = false): void {
  /** The point at a fraction of the scale and a radius from the centre, moved `aside` clockwise. */
  const at = (share: number, radius: number, aside = 0): [number, number] => {
    const angle = (share - 0.5) * DIAL.sweep;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    return [0.5 + sin * radius + cos * aside, 0.5 - cos * radius + sin * aside];
  };
  const arc = (from: number, to: number, radius: number): number[] =>
    Array.from({ length: 33 }, (_, i) => at(from + ((to - from) * i) / 32, radius)).flat();
  const spoke = (share: number, from: number, to: number, foot: number, top = foot): Contour =>
    [at(share, from, -foot), at(share, to, -top), at(share, to, top), at(share, from, foot)].flat();

  fill([[...arc(DIAL.danger, 1, 0.44), ...arc(1, DIAL.danger, 0.395)]], RED);
  const marks: Contour[] = [[...arc(0, 1, 0.448), ...arc(1, 0, 0.438)], ...place(letter('bar'), 0.5, 0.79, 0.06)];
  for (let tick = 0; tick <= DIAL.ticks; tick++) {
    const share = tick / DIAL.ticks;
    const isNumbered = tick % DIAL.ticksPerNumber === 0;
    marks.push(isNumbered ? spoke(share, 0.36, 0.44, 0.008) : spoke(share, tick % 5 ? 0.4 : 0.38, 0.44, 0.003));
    if (isNumbered) marks.push(...place(letter(String(tick * DIAL.barPerTick)), ...at(share, 0.275), 0.085));
  }
  fill(marks, BLACK);
  if (!isBare) fill([spoke(DIAL.reading, -0.12, 0.39, 0.02, 0.004)], BLACK);
  fill([arc(0, (2 * Math.PI) / DIAL.sweep, 0.042)], BLACK);
}

const HAZARD_STRIPES = 6;

/** The stripes tile in both directions, so the picture can wrap round a pipe either way. */
function drawHazard(fill: Fill): void {
  const stripes = Array.from({ length: 2 * HAZARD_STRIPES }, (_, i) => {
    const [from, to] = [i / HAZARD_STRIPES, (i + 0.5) / HAZARD_STRIPES];
    return [from, 0, to, 0, to - 1, 1, from - 1, 1];
  });
  fill(stripes, BLACK);
}

/** Decals with equal keys have the same picture. */
export function decalKey(decal: Decal): string {
  if (decal.kind === 'dial' && decal.isBare) return 'bare dial';
  return decal.kind === 'legend' ? `${decal.service} ${decal.arrow} ${steppedAspect(decal)} ${decal.text}` : decal.kind;
}

/** Decals have plain edges, so a narrow border keeps them apart. */
export const DECAL_BORDER = 8;

/** The texels that a decal needs to stay sharp, with its border. */
export function decalSize(decal: Decal): Grid {
  if (decal.kind !== 'legend') return { width: 256, height: 256 };
  return { width: decal.text.length > 20 ? 1024 : 512, height: 128 };
}

export const groundOf = (decal: Decal): string =>
  decal.kind === 'legend' ? SERVICE_COLORS[decal.service].ground : decal.kind === 'dial' ? WHITE : YELLOW;

/** Draws a decal in sRGB. Its edge is continued through a `border` of texels, so that filtering finds nothing else. */
export function drawDecal(decal: Decal, { width, height }: Grid, border: number): Picture {
  const face = filledPicture(width - 2 * border, height - 2 * border, hexBytes(groundOf(decal)));
  if (decal.kind === 'legend') drawLegend(fillOn(face, steppedAspect(decal)), decal, steppedAspect(decal));
  else if (decal.kind === 'dial') drawDial(fillOn(face, 1), decal.isBare);
  else drawHazard(fillOn(face, 1));

  const [source, target] = [new Uint32Array(face.pixels.buffer), new Uint32Array(width * height)];
  const within = (value: number, size: number): number => Math.min(size - 1, Math.max(0, value - border));
  for (let y = 0; y < height; y++) {
    const [from, to] = [within(y, face.height) * face.width, y * width];
    target.fill(source[from], to, to + border).fill(source[from + face.width - 1], to + width - border, to + width);
    target.set(source.subarray(from, from + face.width), to + border);
  }
  return { width, height, pixels: new Uint8Array(target.buffer) };
}
