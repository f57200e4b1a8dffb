// Which charts there are, how a mesh lies on one, and its mask.
import type { Trim } from '../dress/piece.js';
import { clamp } from '../math/scalar.js';
import type { Steps } from '../math/steps.js';
import { BOLT_CIRCLES } from '../parts/fitting-shapes.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { ANCHOR_BOLT } from '../parts/steelwork-shapes.js';
import * as faces from './chart-faces.js';
import { BARREL, CHART_WIDTH, FACE, FACE_ON_RIM, FITTING_EXPOSURE, RIM, rimXOf } from './chart-layout.js';
import * as rims from './chart-rims.js';
import { blankMask, MAX_RELIEF, planesOf, rowByRow, type Mask } from './mask.js';
import { fractalNoise, type Grid } from './noise.js';

export const CHART_SIZE = 0.22;

interface Design {
  rim: rims.Rim;
  /** Without a face, the chart is the rim alone. */
  face?: faces.Face;
  /** The width of part that it shows at the usual density, in metres, if that is not `CHART_SIZE`. */
  size?: number;
  /** How many times higher it is laid out, for a part that is about as long as it is wide. */
  tall?: number;
  /** How half of the parts lie on it, so that they wear differently. By default they are mirrored along X. */
  mirrors?: 'y' | 'never';
  /** Its mask's texels in one unit. */
  fine?: number;
  /** Whether any of it is bare steel. */
  bares?: boolean;
}

const flange = (count: keyof typeof BOLT_CIRCLES): Design => ({
  rim: rims.groove,
  face: faces.flange({ count, ...BOLT_CIRCLES[count] }),
  bares: true,
});

const TRIMS: Record<Trim, Design> = {
  band: { rim: rims.bevel },
  socket: { rim: rims.socket, size: 0.13, tall: 4, mirrors: 'y' },
  solder: { rim: rims.solder, size: 0.13, tall: 2, mirrors: 'y', bares: true },
  ferrule: { rim: rims.ferrule, size: 0.07, tall: 4, mirrors: 'y' },
  plug: { rim: rims.plug, size: 0.04, tall: 4, mirrors: 'never', bares: true },
  vents: { rim: rims.vents, size: 0.18, bares: true },
  pleats: { rim: rims.pleats, face: faces.pleated },
  mount: { rim: rims.bevel, face: faces.flange({ count: 4, circle: 0.36, nut: 0.08 }), size: 0.12, bares: true },
  splice: { rim: rims.bevel, face: faces.splice, bares: true },
  frame: { rim: rims.bevel, face: faces.frame, size: 0.3, fine: 2, bares: true },
};

export const isTrim = (name: string): name is Trim => Object.hasOwn(TRIMS, name);

const PLAIN = {
  nuts: { rim: rims.nuts, size: 0.4 },
  weld: { rim: rims.ripples },
  neck: { rim: rims.neck },
  casting: { rim: rims.casting, size: 0.18, mirrors: 'y' },
  disc: { rim: rims.bevel, face: faces.disc },
  plate: { rim: rims.bevel, face: faces.plate({ count: 4, ...ANCHOR_BOLT }), bares: true },
  'bolts-4': flange(4),
  'bolts-8': flange(8),
  'bolts-16': flange(16),
} satisfies Record<string, Design>;

export type Chart = keyof typeof PLAIN | Trim;
export const CHARTS: Record<Chart, Design> = { ...PLAIN, ...TRIMS };

const rimOf = (chart: Chart): typeof BARREL => (chart === 'casting' ? BARREL : RIM);

/** Charts of one height have the same UVs. */
export const chartHeight = (chart: Chart): number => (CHARTS[chart].face ? 128 : 2 * rimOf(chart).middle);

const unwrapped = new Map<number, WeakMap<PartMesh, Float32Array>>();

/** A mesh's vertices on a chart, in units. On a rim alone, its faces lie on the rim too. */
export function chartUvs(mesh: PartMesh, chart: Chart): Float32Array {
  const height = chartHeight(chart);
  const known = unwrapped.get(height) ?? unwrapped.set(height, new WeakMap()).get(height)!;
  if (known.has(mesh)) return known.get(mesh)!;
  const { positions, normals, uvs } = mesh;
  const result = new Float32Array(uvs.length);
  const rim = rimOf(chart);
  const { face } = CHARTS[chart];
  const [middle, size] = face ? [FACE.middle, FACE.size] : [rim.middle, rim.width];
  for (let at = 0, to = 0; to < uvs.length; at += 3, to += 2) {
    const facing = normals[at + 2];
    if (Math.abs(facing) > 0.99) {
      result[to] = (face ? CHART_WIDTH * (facing > 0 ? 0.25 : 0.75) : FACE_ON_RIM) + positions[at] * size;
      result[to + 1] = middle + positions[at + 1] * size;
    } else {
      result[to] = rimXOf(uvs[to]);
      result[to + 1] = rim.middle + positions[at + 2] * rim.width;
    }
  }
  known.set(mesh, result);
  return result;
}

/** The pebbled skin that a sand mould leaves. */
function* addSkin(mask: Mask): Steps<void> {
  const skin = fractalNoise(mask, { lattice: { width: 100, height: 36 }, octaves: 1, gain: 0.7, seed: 81 });
  yield;
  skin.forEach((value, at) => {
    mask.relief[at] += 0.55 * (value - 0.5);
    mask.cavity[at] *= 1.3 - 0.6 * value;
  });
}

const FACE_SHADE = 0.4;

function* drawRim(mask: Mask, chart: Chart): Steps<void> {
  const { rim, tall = 1, fine = 1 } = CHARTS[chart];
  const { middle, width } = rimOf(chart);
  // A tall chart's marks would make stripes on its faces, which are only shaded.
  const first = tall > 1 ? FACE_ON_RIM + RIM.width : 0;
  yield* rowByRow(0, 2 * middle * tall * fine, (y) => {
    const [row, across] = [y * mask.width, (y + 0.5) / fine - middle * tall];
    mask.cavity.fill(FACE_SHADE, row, row + first);
    for (let x = first; x < mask.width; x++) rim(mask, row + x, x / fine, across, width * tall);
  });
}

/** Draws a quarter of one face, and mirrors and copies it to the rest of both. */
function* drawFaces(mask: Mask, face: faces.Face, fine: number): Steps<void> {
  const { width } = mask;
  const [centre, middle] = [width / 4, FACE.middle * fine];
  yield* rowByRow(middle, mask.height, (y) => {
    const row = y * width;
    for (let x = 0; x < centre; x++) face(mask, row + centre + x, (x + 0.5) / fine, (y + 0.5 - middle) / fine);
    for (const values of planesOf(mask)) {
      values
        .copyWithin(row, row + centre, row + 2 * centre)
        .subarray(row, row + centre)
        .reverse();
      values.copyWithin(row + 2 * centre, row, row + 2 * centre);
      values.copyWithin((2 * middle - 1 - y) * width, row, row + width);
    }
  });
}

function exposedMask(grid: Grid): Mask {
  const mask = blankMask(grid);
  mask.exposure.fill(FITTING_EXPOSURE);
  return mask;
}

export function* chartMask(chart: Chart): Steps<Mask> {
  const { face, tall = 1, fine = 1, bares } = CHARTS[chart];
  const mask = exposedMask({ width: CHART_WIDTH * fine, height: chartHeight(chart) * tall * fine });
  if (bares) mask.bare = new Float32Array(mask.exposure.length);
  yield* drawRim(mask, chart);
  if (chart === 'casting') yield* addSkin(mask);
  if (face) yield* drawFaces(mask, face, fine);
  // The live material holds relief in a byte, and a bake must have the same.
  const { relief, cavity, width } = mask;
  yield* rowByRow(0, mask.height, (y) => {
    for (let at = y * width; at < (y + 1) * width; at++) {
      relief[at] = clamp(relief[at], -MAX_RELIEF / 2, MAX_RELIEF / 2);
      cavity[at] = Math.min(cavity[at], 1);
    }
  });
  return mask;
}

/** Any other part may lie any way up, so all of it is equally exposed. */
export function* evenMask(): Steps<Mask> {
  yield;
  return exposedMask({ width: 1, height: 1 });
}
