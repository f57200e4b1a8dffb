import type { Pattern } from '../generate/finish.js';
import { filledPicture, type Picture } from './color.js';
import { fractalNoise, hash } from './noise.js';

/** A pattern's brightness at a texel, about 0.85 on average. It multiplies a surface's colour as a screen shows it. */
type Painter = (x: number, y: number, noises: Noises) => number;

const SIZE = 512;
const GRID = { width: SIZE, height: SIZE };

/** Each lies round 0, mostly within 0.3 of it. */
type Noises = Record<'clouds' | 'mottle' | 'grit' | 'streaks', (x: number, y: number) => number>;

function makeNoises(): Noises {
  const noise = (width: number, height: number, octaves: number, gain: number, seed: number): Noises['grit'] => {
    const values = fractalNoise(GRID, { lattice: { width, height }, octaves, gain, seed });
    return (x, y) => values[(y & (SIZE - 1)) * SIZE + (x & (SIZE - 1))] - 0.5;
  };
  return {
    clouds: noise(4, 4, 6, 0.68, 11),
    mottle: noise(20, 20, 4, 0.62, 23),
    grit: noise(128, 128, 2, 0.9, 37),
    streaks: noise(3, 64, 3, 0.7, 41),
  };
}

const ramp = (value: number): number => (value < 0 ? 0 : value > 1 ? 1 : value);

/** Many times faster than `Math.hypot`. */
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

interface Masonry {
  rows: number;
  columns: number;
  /** How far each joint strays from its even place, as a share of a block. With none, rows are offset by `bond`. */
  stray?: number;
  bond?: number;
  /** Texels: half a joint's width, the rounded edge of a block, and how far that edge wanders. */
  joint: number;
  bevel: number;
  wobble?: number;
  jointShade: number;
  /** How much blocks differ in tone. */
  variety: number;
  /** The face of a block. */
  face: Painter;
}

/** Blocks in rows, lit from the top left. */
function masonry({ rows, columns, stray = 0, bond = 0.5, joint, bevel, wobble = 0, ...look }: Masonry): Painter {
  const [width, height] = [SIZE / columns, SIZE / rows];
  const jointAt = (column: number, row: number): number => column + stray * (hash(column % columns, row, 1) - 0.5);
  return (x, y, noises) => {
    const atY = (y + 0.5 + SIZE + wobble * noises.mottle(x + 99, y + 57)) / height;
    const row = Math.floor(atY) % rows;
    const atX = (x + 0.5 + 2 * SIZE + wobble * noises.mottle(x, y)) / width + row * bond + stray * hash(0, row, 2);
    let column = Math.floor(atX);
    if (atX < jointAt(column, row)) column--;
    else if (atX >= jointAt(column + 1, row)) column++;
    const left = (atX - jointAt(column, row)) * width;
    const right = (jointAt(column + 1, row) - atX) * width;
    const above = (atY - Math.floor(atY)) * height;
    const below = height - above;
    const edgeX = 1 - ramp((Math.min(left, right) - joint) / bevel);
    const edgeY = 1 - ramp((Math.min(above, below) - joint) / bevel);
    const relief = edgeY * (above < below ? 0.07 : -0.2) + edgeX * (left < right ? 0.02 : -0.13);
    const block = hash(column % columns, row, 3);
    const shift = Math.floor(block * 4096);
    const face = look.face(x + shift, y + 3 * shift, noises) + (block - 0.5) * look.variety + relief;
    const solid =
      ramp((Math.min(left, right, above, below) - joint + 0.5) / 1.2) * ramp((1.3 - lengthOf(edgeX, edgeY)) * 8);
    return look.jointShade + (face - look.jointShade) * solid + 0.13 * noises.clouds(x, y);
  };
}

const stone: Painter = (x, y, { clouds, mottle, grit }) =>
  0.85 + 0.14 * clouds(x, y) + 0.15 * mottle(x, y) + 0.11 * grit(x, y);
const wood: Painter = (x, y, { streaks, clouds }) => 0.86 + 0.3 * streaks(x, y) + 0.1 * clouds(x, y);
const smooth: Painter = (x, y, { clouds, grit }) => 0.89 + 0.13 * clouds(x, y) + 0.06 * grit(x, y);
const concrete: Painter = (x, y, noises) =>
  smooth(x, y, noises) + 0.05 * noises.mottle(x, y) + 0.05 * noises.grit(y, x) - 0.02;
const upright = (painter: Painter): Painter => (x, y, noises) => painter(y, x, noises); // prettier-ignore

const slabs = masonry({
  rows: 2,
  columns: 2,
  bond: 0,
  joint: 0.4,
  bevel: 1.5,
  jointShade: 0.66,
  variety: 0.03,
  face: concrete,
});
const shutters = masonry({
  rows: 3,
  columns: 2,
  bond: 0,
  joint: 0.5,
  bevel: 2,
  jointShade: 0.62,
  variety: 0.08,
  face: concrete,
});

/** Poured against panels, with the holes of their ties and stains that run down. */
const formwork: Painter = (x, y, noises) => {
  const [pitchX, pitchY] = [SIZE / 4, SIZE / 6];
  const fromTie = lengthOf((x % pitchX) - pitchX / 2, (y % pitchY) - pitchY / 2);
  return shutters(x, y, noises) - 0.3 * ramp(3.5 - fromTie) + 0.07 * noises.streaks(y, x);
};

/** Raised lozenges, each square to its neighbours. */
const treadplate: Painter = (x, y, noises) => {
  const pitch = 32;
  const way = (Math.floor(x / pitch) + Math.floor(y / pitch)) % 2 === 0 ? 1 : -1;
  const lozenge = (drop: number): number => {
    const [dx, dy] = [(x % pitch) - pitch / 2, (y % pitch) - pitch / 2 - drop];
    return ramp(3 * (1 - lengthOf((dx + way * dy) / 20, (dx - way * dy) / 5)));
  };
  const seam = Math.min(x, y) < 3 ? 0.3 : 0;
  return smooth(x, y, noises) - 0.08 + 0.3 * lozenge(0) - 0.18 * lozenge(2) - seam;
};

const corrugated: Painter = (x, y, noises) => {
  const phase = (x % 64) / 64;
  const rib = phase < 0.45 ? 0.04 : phase < 0.57 ? -0.28 : phase < 0.88 ? -0.11 : 0.09;
  return smooth(x, y, noises) + rib + 0.05 * noises.streaks(y, x);
};

// prettier-ignore
const PAINTERS: Record<Pattern, Painter> = {
  ashlar: masonry({ rows: 8, columns: 4, stray: 0.6, joint: 1.2, bevel: 5, wobble: 5, jointShade: 0.5, variety: 0.17, face: stone }),
  brick: masonry({ rows: 20, columns: 7, joint: 1.4, bevel: 2.5, wobble: 2.5, jointShade: 0.58, variety: 0.24, face: stone }),
  flagstones: masonry({ rows: 5, columns: 4, stray: 0.7, joint: 1.3, bevel: 5, wobble: 6, jointShade: 0.46, variety: 0.17, face: stone }),
  cobbles: masonry({ rows: 10, columns: 7, stray: 0.6, joint: 1.6, bevel: 12, wobble: 10, jointShade: 0.45, variety: 0.24, face: stone }),
  planks: masonry({ rows: 12, columns: 1, stray: 1, joint: 0.7, bevel: 2, jointShade: 0.42, variety: 0.17, face: wood }),
  panelling: upright(masonry({ rows: 6, columns: 2, bond: 0, joint: 7, bevel: 6, jointShade: 0.68, variety: 0.08, face: wood })),
  tiles: masonry({ rows: 5, columns: 5, bond: 0, joint: 1.2, bevel: 3, jointShade: 0.58, variety: 0.13, face: smooth }),
  blockwork: masonry({ rows: 10, columns: 5, joint: 0.9, bevel: 2, jointShade: 0.74, variety: 0.04, face: concrete }),
  plaster: smooth,
  concrete: slabs,
  formwork,
  treadplate,
  corrugated,
  grain: wood,
  worn: (x, y, { clouds, mottle }) => 0.92 + 0.13 * clouds(x, y) - 0.7 * ramp(mottle(x, y) - clouds(x, y) - 0.42),
  rock: stone,
  cloth: (x, y, { streaks, mottle }) => 0.91 + 0.1 * (streaks(x, y) + streaks(y, x)) + 0.06 * mottle(x, y),
};

let noises: Noises | undefined;

/** A grey picture that tiles, for the surfaces of generated levels. */
export function paintPattern(pattern: Pattern): Picture {
  noises ??= makeNoises();
  const picture = filledPicture(SIZE, SIZE, [0, 0, 0]);
  const { pixels } = picture;
  const painter = PAINTERS[pattern];
  for (let y = 0, at = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++, at += 4)
      pixels[at] = pixels[at + 1] = pixels[at + 2] = Math.round(255 * ramp(painter(x, y, noises)));
  }
  return picture;
}
