import { GRAINS } from '../parts/surfaces.js';
import { blended, packedColor, srgbByte } from './color.js';
import type { Field } from './field.js';
import { CAVITY_DIRT, glow, NUMBERS } from './shade.js';
import { TEXTURE_BITS, type ShadeTable } from './shade-table.js';
import type { ShadingInputs } from './shading-inputs.js';

/** Where a tile's top left texel lies among a sheet's pixels, and how many pixels a row of the sheet has. */
export interface Corner {
  start: number;
  stride: number;
}

const DISPLAY_GAMMA = 2.2;
/** By cavity: how much of an sRGB colour a crevice's dirt takes, out of 256. */
const DIRT = Int32Array.from(
  { length: 256 },
  (_, i) => 256 - 256 * (1 - (CAVITY_DIRT * i) / 255) ** (1 / DISPLAY_GAMMA),
);

// The loops over texels are small functions of their own, a row at a time. V8 optimises those early, and only once.

/** What shading a tile reads and writes. */
interface Shading {
  field: Field;
  table: ShadeTable;
  tone: Uint8Array;
  grain: Uint8Array;
  color: Int32Array;
  orm: Int32Array;
  heights: Float32Array;
}

/** Shades a field's texels from `at` to `end`, into pixels `offset` further on. It stops at a shade that the table lacks. */
function shadeRow(
  { field, table, tone, grain, color, orm, heights }: Shading,
  at: number,
  end: number,
  offset: number,
): number {
  const { damp, relief, cavity } = field;
  const { crust, level, rise, colors, orms } = table;
  for (; at < end; at++) {
    const step = damp[at];
    const texture = grain[at] + (((tone[at] - grain[at]) * crust[step]) >> 8);
    const entry = (step << TEXTURE_BITS) | (texture >> (8 - TEXTURE_BITS));
    const shade = colors[entry];
    if (shade === 0) break;
    const hidden = cavity[at];
    orm[at + offset] = orms[entry] - hidden;
    color[at + offset] = hidden === 0 ? shade : blended(shade, 0, DIRT[hidden]);
    heights[at] = level[step] + rise[step] * texture + relief[at];
  }
  return at;
}

let heights = new Float32Array(0);

function shadingOf(field: Field, table: ShadeTable, color: Int32Array, orm: Int32Array): Shading {
  if (heights.length < field.damp.length) heights = new Float32Array(field.damp.length);
  const [tone, grain] = [field.pattern('tone'), field.pattern(GRAINS[table.inputs.grain])];
  return { field, table, tone, grain, color, orm, heights };
}

/** Paints a tile's colour, occlusion, roughness and metalness. It returns its heights, which last until the next call. */
export function paintShades(
  field: Field,
  table: ShadeTable,
  color: Int32Array,
  orm: Int32Array,
  { start, stride }: Corner,
): Float32Array {
  const { width, height, damp } = field;
  const shading = shadingOf(field, table, color, orm);
  for (let y = 0; y < height; y++) {
    const end = (y + 1) * width;
    const offset = start + y * (stride - width);
    for (let at = y * width; (at = shadeRow(shading, at, end, offset)) < end;) table.fill(damp[at]);
  }
  return heights;
}

/** Paints the texels of a tile that are partly bare again, from the `steel` table, and blends them with what is there. */
export function paintBare(field: Field, steel: ShadeTable, color: Int32Array, orm: Int32Array, corner: Corner): void {
  const { width, damp, bare } = field;
  const shading = shadingOf(field, steel, color, orm);
  for (let at = 0; at < damp.length; at++) {
    const share = bare![at];
    if (share === 0) continue;
    const offset = corner.start + Math.floor(at / width) * (corner.stride - width);
    const to = at + offset;
    const [coatColor, coatOrm] = [color[to], orm[to]];
    while (shadeRow(shading, at, at + 1, offset) === at) steel.fill(damp[at]);
    color[to] = blended(coatColor, color[to], share);
    orm[to] = blended(coatOrm, orm[to], share);
  }
}

/** Slopes are rounded to this many steps in 45°, and cut off at ±127 steps. */
const SLOPE_STEPS = 80;
let normalsBySlope: Int32Array | undefined;

function tabulateRow(table: Int32Array, row: number): void {
  const y = (row - 128) / SLOPE_STEPS;
  for (let column = 0; column < 256; column++) {
    const x = (column - 128) / SLOPE_STEPS;
    const z = 127.5 / Math.sqrt(x * x + y * y + 1);
    table[row * 256 + column] = packedColor((128 + x * z) | 0, (128 + y * z) | 0, Math.min(255, (128 + z) | 0));
  }
}

function tabulateNormals(): Int32Array {
  const table = new Int32Array(256 * 256);
  for (let row = 0; row < 256; row++) tabulateRow(table, row);
  return table;
}

/** `above`, `row` and `below` are where those rows start among the heights. */
function paintNormalRow(
  normals: Int32Array,
  table: Int32Array,
  levels: Float32Array,
  above: number,
  row: number,
  below: number,
  toSteps: number,
): void {
  // Widths are powers of two, so the mask wraps X.
  const last = normals.length - 1;
  for (let x = 0; x <= last; x++) {
    const right = ((levels[row + ((x - 1) & last)] - levels[row + ((x + 1) & last)]) * toSteps + 128.5) | 0;
    const up = ((levels[below + x] - levels[above + x]) * toSteps + 128.5) | 0;
    normals[x] = table[(Math.max(0, Math.min(255, up)) << 8) | Math.max(0, Math.min(255, right))];
  }
}

/** Paints the normals of some heights as glTF wants them: red is toward the right, and green toward the top. */
export function paintNormals(
  { width, height, detail, form }: Field,
  levels: Float32Array,
  normal: Int32Array,
  { start, stride }: Corner,
): void {
  const table = (normalsBySlope ??= tabulateNormals());
  const toSteps = (SLOPE_STEPS * detail) / 2;
  const rowAt = (y: number): number =>
    width * (form.wraps ? (y + height) % height : Math.min(height - 1, Math.max(0, y)));
  for (let y = 0, to = start; y < height; y++, to += stride) {
    paintNormalRow(normal.subarray(to, to + width), table, levels, rowAt(y - 1), rowAt(y), rowAt(y + 1), toSteps);
  }
}

/** Paints the light of one pulse. Most rows are alike, so each is worked out once. */
export function paintGlow(
  { width, height }: Field,
  inputs: ShadingInputs,
  emissive: Int32Array,
  { start, stride }: Corner,
): void {
  const painted = new Map<number, number>();
  for (let y = 0; y < height; y++) {
    const [around, to] = [(y + 0.5) / height, start + y * stride];
    const key = Math.round(1e4 * glow(NUMBERS, inputs, around, 0).reduce((sum, each) => sum + each));
    if (painted.has(key)) emissive.copyWithin(to, painted.get(key)!, painted.get(key)! + width);
    else {
      painted.set(key, to);
      for (let x = 0; x < width; x++) {
        const light = glow(NUMBERS, inputs, around, (x + 0.5) / width);
        emissive[to + x] = packedColor(srgbByte(light[0]), srgbByte(light[1]), srgbByte(light[2]));
      }
    }
  }
}

/** Multiplies a row of print by the paper under it, whose row begins at `start`. */
export function overprint(row: Int32Array, paper: Int32Array, start: number): void {
  for (let x = 0; x < row.length; x++) {
    const ink = row[x];
    const under = paper[start + x];
    row[x] = packedColor(
      ((ink & 255) * (under & 255) + 255) >> 8,
      (((ink >> 8) & 255) * ((under >> 8) & 255) + 255) >> 8,
      (((ink >> 16) & 255) * ((under >> 16) & 255) + 255) >> 8,
    );
  }
}
