// A chart unwraps a ring or a plate so that the textures can draw its edges and bolts. Its rim runs along the top, and
// its two faces lie side by side below.
import { BOLT_CIRCLES } from '../parts/fitting-shapes.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { ANCHOR_BOLT } from '../parts/steelwork-shapes.js';
import { blankMask, hump, type Mask } from './mask.js';
import { hash } from './noise.js';

/** Sizes are in units. */
export const CHART_WIDTH = 256;
const RIM = { left: 8, length: 240, middle: 16, width: 20 };
const FACE = { middle: 80, size: 84 };

interface Design {
  rim: 'bevel' | 'groove' | 'ripples';
  /** Without a face, the chart is the rim alone. Bolts lie on a circle; radii are shares of the part's width. */
  face?: { isSquare?: boolean; bolts?: { count: number; circle: number; nut: number } };
}

const flange = (count: keyof typeof BOLT_CIRCLES): Design => ({
  rim: 'groove',
  face: { bolts: { count, ...BOLT_CIRCLES[count] } },
});

export const CHARTS = {
  band: { rim: 'bevel' },
  weld: { rim: 'ripples' },
  disc: { rim: 'bevel', face: {} },
  plate: { rim: 'bevel', face: { isSquare: true, bolts: { count: 4, ...ANCHOR_BOLT } } },
  'bolts-4': flange(4),
  'bolts-8': flange(8),
  'bolts-16': flange(16),
} satisfies Record<string, Design>;
export type Chart = keyof typeof CHARTS;

export const chartHeight = (chart: Chart): number => ('face' in CHARTS[chart] ? 128 : 32);

const unwrapped = [new WeakMap<PartMesh, Float32Array>(), new WeakMap<PartMesh, Float32Array>()];

/** A mesh's vertices on a chart, in units. On a rim alone, its faces lie on the rim too. */
export function chartUvs(mesh: PartMesh, chart: Chart): Float32Array {
  const hasFaces = 'face' in CHARTS[chart];
  const known = unwrapped[Number(hasFaces)];
  if (known.has(mesh)) return known.get(mesh)!;
  const { positions, normals, uvs } = mesh;
  const result = new Float32Array(uvs.length);
  for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
    const [x, y, z] = positions.subarray(vertex * 3, vertex * 3 + 3);
    const facing = normals[vertex * 3 + 2];
    const [middle, size] = hasFaces ? [FACE.middle, FACE.size] : [RIM.middle, RIM.width];
    // A turned part's U goes from 0 to π round it, and a flat wall's from -0.75 at the least.
    const round = (uvs[vertex * 2] + 0.75) / (Math.PI + 0.75);
    const place =
      Math.abs(facing) > 0.99
        ? [CHART_WIDTH * (facing > 0 ? 0.25 : 0.75) + x * size, middle + y * size]
        : [RIM.left + round * RIM.length, RIM.middle + z * RIM.width];
    result.set(place, vertex * 2);
  }
  known.set(mesh, result);
  return result;
}

/** Fittings wear more than the run, because water collects at joints. */
export const FITTING_EXPOSURE = 0.36;
const EXPOSURE = { edge: 0.42, crevice: 0.3 };
const BEVEL = 3.2;

/** Rounds an edge that lies `inside` units away, and wears it. */
function addEdge(mask: Mask, at: number, inside: number): void {
  const near = Math.min(1.3, Math.max(0, 1 - inside / BEVEL));
  mask.relief[at] -= 1.5 * near * near;
  mask.exposure[at] += EXPOSURE.edge * Math.min(1, near);
}

function addCrevice(mask: Mask, at: number, depth: number): void {
  mask.cavity[at] = Math.max(mask.cavity[at], 0.85 * depth);
  mask.exposure[at] += EXPOSURE.crevice * depth;
}

function drawRim(mask: Mask, { rim }: Design, x: number, y: number): void {
  const [at, across] = [y * CHART_WIDTH + x, y + 0.5 - RIM.middle];
  if (rim === 'ripples') {
    // Each pass of the torch leaves a crescent.
    const along = (x + 0.035 * across * across) / 4.5;
    const size = 0.3 + 0.4 * hash(Math.floor(along), 0, 80);
    mask.relief[at] = hump(across, 13) * (1.6 + size * Math.sin(2 * Math.PI * along));
    addCrevice(mask, at, 0.5 * hump(Math.abs(across) - 8, 4));
    return;
  }
  addEdge(mask, at, RIM.width / 2 - Math.abs(across));
  if (rim !== 'groove') return;
  mask.relief[at] -= 2.2 * hump(across, 3);
  addCrevice(mask, at, hump(across, 2.6));
}

function drawFace(mask: Mask, { isSquare, bolts }: NonNullable<Design['face']>, x: number, y: number): void {
  const at = y * CHART_WIDTH + x;
  const [right, up] = [((x + 0.5) % (CHART_WIDTH / 2)) - CHART_WIDTH / 4, y + 0.5 - FACE.middle];
  const radius = Math.sqrt(right * right + up * up);
  addEdge(mask, at, FACE.size / 2 - (isSquare ? Math.max(Math.abs(right), Math.abs(up)) : radius));
  if (!bolts || Math.abs(radius - bolts.circle * FACE.size) > bolts.nut * FACE.size + 5) return;
  const pitch = (2 * Math.PI) / bolts.count;
  const turn = Math.atan2(up, right) / pitch;
  const aside = (turn - Math.floor(turn) - 0.5) * pitch;
  const [out, side] = [
    Math.abs(radius * Math.cos(aside) - bolts.circle * FACE.size),
    Math.abs(radius * Math.sin(aside)),
  ];
  const pastHexagon = Math.max(side, 0.5 * side + 0.866 * out) - 0.866 * bolts.nut * FACE.size;
  mask.relief[at] += 2.6 * Math.min(1, Math.max(0, 0.5 - pastHexagon / 1.5));
  addCrevice(mask, at, 0.7 * hump(pastHexagon - 0.8, pastHexagon > 0.8 ? 3.5 : 1.5));
}

export function chartMask(chart: Chart): Mask {
  const design: Design = CHARTS[chart];
  const mask = blankMask({ width: CHART_WIDTH, height: chartHeight(chart) });
  mask.exposure.fill(FITTING_EXPOSURE);
  for (let y = 0; y < mask.height; y++) {
    for (let x = 0; x < CHART_WIDTH; x++) {
      if (design.face && y >= 2 * RIM.middle) drawFace(mask, design.face, x, y);
      else drawRim(mask, design, x, y);
    }
  }
  return mask;
}

/** Any other part may lie any way up, so all of it is equally exposed. */
export function evenMask(): Mask {
  const mask = blankMask({ width: 1, height: 1 });
  mask.exposure.fill(FITTING_EXPOSURE);
  return mask;
}
