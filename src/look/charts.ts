// A chart unwraps a ring or a plate so that the textures can draw its edges and bolts. Its rim runs along the top, and
// its two faces lie side by side below.
import { clamp } from '../math/scalar.js';
import { BOLT_CIRCLES } from '../parts/fitting-shapes.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { ANCHOR_BOLT } from '../parts/steelwork-shapes.js';
import { blankMask, hump, planesOf, type Mask } from './mask.js';
import { fractalNoise, hash } from './noise.js';

/** Sizes are in units. */
export const CHART_WIDTH = 256;
const RIM = { left: 8, length: 240, middle: 16, width: 20 };
/** A casting is all rim. */
const BARREL = { middle: 48, width: 80 };
const FACE = { middle: 80, size: 84 };

/** Bolts on a circle. Both radii are shares of the part's width. */
interface Bolts {
  count: number;
  circle: number;
  nut: number;
}

interface Design {
  rim: 'bevel' | 'groove' | 'ripples' | 'neck' | 'casting';
  /** Without a face, the chart is the rim alone. */
  face?: { isSquare?: boolean; bolts?: Bolts };
}

const flange = (count: keyof typeof BOLT_CIRCLES): Design => ({
  rim: 'groove',
  face: { bolts: { count, ...BOLT_CIRCLES[count] } },
});

export const CHARTS = {
  band: { rim: 'bevel' },
  weld: { rim: 'ripples' },
  neck: { rim: 'neck' },
  casting: { rim: 'casting' },
  disc: { rim: 'bevel', face: {} },
  plate: { rim: 'bevel', face: { isSquare: true, bolts: { count: 4, ...ANCHOR_BOLT } } },
  'bolts-4': flange(4),
  'bolts-8': flange(8),
  'bolts-16': flange(16),
} satisfies Record<string, Design>;
export type Chart = keyof typeof CHARTS;

/** Charts of one height have the same UVs. */
export const chartHeight = (chart: Chart): number =>
  'face' in CHARTS[chart] ? 128 : 2 * (chart === 'casting' ? BARREL : RIM).middle;

const unwrapped = new Map<number, WeakMap<PartMesh, Float32Array>>();

/** A mesh's vertices on a chart, in units. On a rim alone, its faces lie on the rim too. */
export function chartUvs(mesh: PartMesh, chart: Chart): Float32Array {
  const hasFaces = 'face' in CHARTS[chart];
  const height = chartHeight(chart);
  const known = unwrapped.get(height) ?? unwrapped.set(height, new WeakMap()).get(height)!;
  if (known.has(mesh)) return known.get(mesh)!;
  const { positions, normals, uvs } = mesh;
  const result = new Float32Array(uvs.length);
  const rim = chart === 'casting' ? BARREL : RIM;
  const [middle, size] = hasFaces ? [FACE.middle, FACE.size] : [rim.middle, rim.width];
  for (let at = 0, to = 0; to < uvs.length; at += 3, to += 2) {
    const facing = normals[at + 2];
    if (Math.abs(facing) > 0.99) {
      result[to] = CHART_WIDTH * (facing > 0 ? 0.25 : 0.75) + positions[at] * size;
      result[to + 1] = middle + positions[at + 1] * size;
    } else {
      // A turned part's U goes from 0 to π round it, and a flat wall's from -0.75 at the least.
      result[to] = RIM.left + ((uvs[to] + 0.75) / (Math.PI + 0.75)) * RIM.length;
      result[to + 1] = rim.middle + positions[at + 2] * rim.width;
    }
  }
  known.set(mesh, result);
  return result;
}

/** Fittings wear more than the run, because water collects at joints. */
export const FITTING_EXPOSURE = 0.37;
const EXPOSURE = { edge: 0.62, crevice: 0.42 };
const BEVEL = 2.1;
/** The end of a stud, as a share of its nut's width. */
const STUD = 0.45;
/** About where a pipe meets its flange, as a share of the flange's width from its axis. */
const ROOT = 0.28;

/** Rounds an edge that lies `inside` units away, and wears it. */
function addEdge(mask: Mask, at: number, inside: number): void {
  const near = Math.min(1.3, Math.max(0, 1 - inside / BEVEL));
  mask.relief[at] -= 1.1 * near * near;
  mask.exposure[at] += EXPOSURE.edge * Math.min(1, near);
}

function addCrevice(mask: Mask, at: number, depth: number): void {
  mask.cavity[at] = Math.max(mask.cavity[at], 0.85 * depth);
  mask.exposure[at] += EXPOSURE.crevice * depth;
}

/** Each pass of the torch leaves a crescent. */
function drawRipples(mask: Mask, row: number, across: number): void {
  const [bead, toe] = [hump(across, 13), 0.5 * hump(Math.abs(across) - 8, 4)];
  for (let x = 0; x < CHART_WIDTH; x++) {
    const along = (x + 0.035 * across * across) / 4.5;
    const size = 0.3 + 0.4 * hash(Math.floor(along), 0, 80);
    mask.relief[row + x] = bead * (1.6 + size * Math.sin(2 * Math.PI * along));
    addCrevice(mask, row + x, toe);
  }
}

function drawRimRow(mask: Mask, { rim }: Design, y: number): void {
  const [row, across] = [y * CHART_WIDTH, y + 0.5 - RIM.middle];
  if (rim === 'ripples') return drawRipples(mask, row, across);
  // A neck stands on a flange, and dirt lies in that corner.
  if (rim === 'neck') addCrevice(mask, row, 0.3 + 0.5 * hump(Math.max(0, across + RIM.width / 2), RIM.width));
  else addEdge(mask, row, RIM.width / 2 - Math.abs(across));
  if (rim === 'groove') {
    mask.relief[row] -= 1.6 * hump(across, 1.9);
    addCrevice(mask, row, Math.max(Math.sqrt(hump(across, 1.6)), 0.3 * hump(across, 6)));
  }
  for (const values of planesOf(mask)) values.fill(values[row], row, row + CHART_WIDTH);
}

/** A valve's body has the pebbled skin of its sand mould, and is dirty where it meets its flanges. */
function drawCasting(mask: Mask): void {
  const skin = fractalNoise(mask, { lattice: { width: 100, height: 36 }, octaves: 1, gain: 0.7, seed: 81 });
  for (let y = 0; y < mask.height; y++) {
    const fromEnd = Math.max(0, BARREL.width / 2 - Math.abs(y + 0.5 - BARREL.middle));
    const corner = 0.62 * hump(fromEnd, 0.48 * BARREL.width);
    for (let at = y * CHART_WIDTH, end = at + CHART_WIDTH; at < end; at++) {
      mask.relief[at] = 0.45 * (skin[at] - 0.5);
      addCrevice(mask, at, corner * (1.3 - 0.6 * skin[at]));
    }
  }
}

function addBolt(mask: Mask, at: number, { count, circle, nut }: Bolts, radius: number, angle: number): void {
  const pitch = (2 * Math.PI) / count;
  const aside = (angle % pitch) - pitch / 2;
  const out = Math.abs(radius * Math.cos(aside) - circle * FACE.size);
  const side = Math.abs(radius * Math.sin(aside));
  const pastHexagon = Math.max(side, 0.5 * side + 0.866 * out) - 0.866 * nut * FACE.size;
  const pastStud = Math.hypot(out, side) - STUD * nut * FACE.size;
  const within = (past: number, blur: number): number => clamp(0.5 - past / blur, 0, 1);
  mask.relief[at] += 2.6 * within(pastHexagon, 1.8) + 1.2 * within(pastStud, 1.2);
  mask.bare![at] = within(pastHexagon - 0.3, 1);
  addCrevice(mask, at, Math.max(hump(pastHexagon - 1.2, pastHexagon > 1.2 ? 4 : 1.4), 0.5 * hump(pastStud - 0.4, 1)));
}

/** Draws a row of a quarter of one face, and mirrors and copies it to the rest of both. */
function drawFaceRow(mask: Mask, { isSquare, bolts }: NonNullable<Design['face']>, y: number): void {
  const [row, centre, down] = [y * CHART_WIDTH, CHART_WIDTH / 4, y + 0.5 - FACE.middle];
  for (let x = 0; x < centre; x++) {
    const at = row + centre + x;
    const radius = Math.sqrt((x + 0.5) * (x + 0.5) + down * down);
    addEdge(mask, at, FACE.size / 2 - (isSquare ? Math.max(x + 0.5, down) : radius));
    // A round face stands on a pipe or a neck, and dirt lies in that corner.
    if (bolts && !isSquare) addCrevice(mask, at, 0.6 * hump(Math.max(0, radius - ROOT * FACE.size), 0.2 * FACE.size));
    if (bolts && Math.abs(radius - bolts.circle * FACE.size) < bolts.nut * FACE.size + 5) {
      addBolt(mask, at, bolts, radius, Math.atan2(down, x + 0.5));
    }
  }
  for (const values of planesOf(mask)) {
    values
      .copyWithin(row, row + centre, row + 2 * centre)
      .subarray(row, row + centre)
      .reverse();
    values.copyWithin(row + 2 * centre, row, row + 2 * centre);
    values.copyWithin((2 * FACE.middle - 1 - y) * CHART_WIDTH, row, row + CHART_WIDTH);
  }
}

export function chartMask(chart: Chart): Mask {
  const design: Design = CHARTS[chart];
  const mask = blankMask({ width: CHART_WIDTH, height: chartHeight(chart) });
  mask.exposure.fill(FITTING_EXPOSURE);
  if (design.face?.bolts) mask.bare = new Float32Array(mask.exposure.length);
  if (design.rim === 'casting') drawCasting(mask);
  else for (let y = 0; y < 2 * RIM.middle; y++) drawRimRow(mask, design, y);
  for (let y = FACE.middle; design.face && y < mask.height; y++) drawFaceRow(mask, design.face, y);
  return mask;
}

/** Any other part may lie any way up, so all of it is equally exposed. */
export function evenMask(): Mask {
  const mask = blankMask({ width: 1, height: 1 });
  mask.exposure.fill(FITTING_EXPOSURE);
  return mask;
}
