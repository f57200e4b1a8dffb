import potpack from 'potpack';
import type { Piece } from '../dress/piece.js';
import type { Steps } from '../math/steps.js';
import { findCharts, type Chart } from './lightmap-charts.js';
import type { FlatMesh } from './flat-mesh.js';

/** Texels of padding on each side of a chart, so twice this lies between two. */
const PADDING = 1;
const MIN_BOX_SIZE = 1 + 2 * PADDING;
/** The lightmap's size doubles until its charts, at their minimum size, fill no more than this fraction. */
const MAX_CROWDED = 0.5;
const FIRST_FILL = 0.85;
const SHRINK = 0.93;
const MIN_STRIP_LENGTH = 4;

/** A chart's place in texels, padding included. Its longer side lies along X. */
interface Box {
  /** The axis of the chart's own UVs that lies along X. */
  long: number;
  chart: Chart;
  x: number;
  y: number;
  w: number;
  h: number;
}

/** The longest strip, in metres, that fits across a lightmap of these pieces without being squeezed. */
export function longestChart(pipes: readonly (readonly Piece[])[]): number {
  const areaOf = (piece: Piece): number => ('profile' in piece ? 2 * (piece.width + piece.height) * piece.length : 0);
  return Math.max(MIN_STRIP_LENGTH, Math.sqrt(pipes.flat().reduce((area, piece) => area + areaOf(piece), 0)));
}

/** Sizes the boxes at `density` texels a metre, and returns their total area. */
function resize(boxes: Box[], density: number, size: number): number {
  const texels = (metres: number): number => Math.min(size, Math.max(1, Math.round(metres * density)) + 2 * PADDING);
  let area = 0;
  for (const box of boxes) {
    box.w = texels(box.chart.metres[box.long]);
    box.h = texels(box.chart.metres[1 - box.long]);
    area += box.w * box.h;
  }
  return area;
}

function* pack(boxes: Box[], size: number): Steps<void> {
  const room = FIRST_FILL * size ** 2;
  const surface = boxes.reduce((area, { chart }) => area + chart.metres[0] * chart.metres[1], Number.EPSILON);
  for (let density = Math.sqrt(room / surface); ; density *= SHRINK) {
    yield;
    if (resize(boxes, density, size) > room) continue;
    const { w, h } = potpack([...boxes]);
    if (w <= size && h <= size) return;
  }
}

function writeUvs(uvs: Float32Array, chartOf: Uint32Array, boxes: Box[], size: number): void {
  const fractionOf = (vertex: number, { min, max }: Chart, axis: number): number =>
    max[axis] > min[axis] ? (uvs[vertex * 2 + axis] - min[axis]) / (max[axis] - min[axis]) : 0;
  for (let vertex = 0; vertex < chartOf.length; vertex++) {
    const { long, chart, x, y, w, h } = boxes[chartOf[vertex]];
    const across = fractionOf(vertex, chart, long);
    const down = fractionOf(vertex, chart, 1 - long);
    uvs[vertex * 2] = (x + PADDING + across * (w - 2 * PADDING)) / size;
    uvs[vertex * 2 + 1] = (y + PADDING + down * (h - 2 * PADDING)) / size;
  }
}

/**
 * Turns the unrolled `lightmapUvs` of one mesh's primitives into a shared layout in 0..1, with no overlap.
 * Gives the texels of the smallest lightmap that keeps the padding: `wantedSize`, doubled if the charts are too many.
 */
export function* layOutLightmap(primitives: readonly FlatMesh[], wantedSize: number): Steps<number> {
  const layouts = [];
  for (const primitive of primitives) {
    const uvs = primitive.lightmapUvs!;
    const { charts, chartOf } = findCharts(primitive, uvs);
    const boxOf = (chart: Chart): Box => {
      return { long: chart.metres[0] >= chart.metres[1] ? 0 : 1, chart, x: 0, y: 0, w: 0, h: 0 };
    };
    layouts.push({ uvs, chartOf, boxes: charts.map(boxOf) });
    yield;
  }
  const all = layouts.flatMap(({ boxes }) => boxes);
  let size = wantedSize;
  while (all.length * MIN_BOX_SIZE ** 2 > MAX_CROWDED * size ** 2) size *= 2;
  yield* pack(all, size);
  for (const { uvs, chartOf, boxes } of layouts) writeUvs(uvs, chartOf, boxes, size);
  return size;
}
