import type { Bounds } from '../math/bounds.js';
import { repeatsAMetre, type Finish, type LitPart, type Texture } from './finish.js';
import type { Lighting } from './light.js';
import type { Block, Skin } from './structure.js';

/** A flat grid of one finish. It looks along `axis`, the way of `sign`, and lies at `at`. */
interface Sheet {
  axis: number;
  sign: number;
  at: number;
  /** Its grid lines, on the next axis and on the one after. */
  us: number[];
  vs: number[];
  holes: readonly Bounds[];
  skin: Skin;
  finish: Finish;
}

/** Metres. A grid line this near to an edge is left out. */
const SLIVER = 0.06;
/** How far a corner darkens a wall, in metres, and how much light it takes away. */
const CORNER = { reach: 0.9, depth: 0.45 };
const CHUNK_WORDS = 2 ** 18;
/** Which axes a picture's width and height lie along, on a face that looks along X, Y or Z. */
const PICTURE_AXES = [
  [2, 1],
  [0, 2],
  [0, 1],
];

/** The lines that cut a range: at the holes' edges, and at whole steps from the origin, so that neighbours agree. */
function gridLines(from: number, to: number, step: number, holes: readonly Bounds[], axis: number): number[] {
  const lines = [from];
  if (to - from > step)
    for (let i = Math.ceil((from + SLIVER) / step); i * step < to - SLIVER; i++) lines.push(i * step);
  lines.push(to);
  if (holes.length === 0) return lines;
  const edges = holes.flatMap(({ min, max }) => [min[axis], max[axis]]).filter((edge) => edge > from && edge < to);
  const isApart = (line: number): boolean => edges.every((edge) => Math.abs(edge - line) > SLIVER);
  return [...new Set([from, to, ...edges, ...lines.filter(isApart)])].sort((a, b) => a - b);
}

function addSheets(
  sheets: Sheet[],
  box: Bounds,
  face: number,
  sign: number,
  skin: Skin,
  holes: readonly Bounds[],
): void {
  const axis = face >> 1;
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const at = (face & 1 ? box.max : box.min)[axis];
  const { stripes, stripeAxis, step } = skin;
  const cut = holes.length > 0 ? holes.filter(({ min, max }) => min[axis] <= at && at <= max[axis]) : holes;
  for (let index = 0; index < stripes.length; index++) {
    const from = Math.max(stripes[index].from, box.min[stripeAxis]);
    const to = Math.min(stripes[index + 1]?.from ?? Infinity, box.max[stripeAxis]);
    if (from >= to) continue;
    const us = gridLines(u === stripeAxis ? from : box.min[u], u === stripeAxis ? to : box.max[u], step, cut, u);
    const vs = gridLines(v === stripeAxis ? from : box.min[v], v === stripeAxis ? to : box.max[v], step, cut, v);
    sheets.push({ axis, sign, at, us, vs, holes: cut, skin, finish: stripes[index].finish });
  }
}

function sheetsOf(blocks: readonly Block[]): Sheet[] {
  const sheets: Sheet[] = [];
  for (const block of blocks) {
    for (let face = 0; face < 6; face++) {
      const [skin, sign, axis] = [block.skins[face], (face & 1) * 2 - 1, face >> 1];
      if (skin) addSheets(sheets, block, face, sign, skin, block.holes);
      const end = face & 1 ? 'max' : 'min';
      for (const hole of block.holes)
        if (hole[end][axis] !== block[end][axis]) addSheets(sheets, hole, face, -sign, block.reveal!, []);
    }
  }
  return sheets;
}

/** The share of light left at a point on a wall, by how near it is to the floor, the ceiling and the next walls. */
function cornerShade(point: Float64Array, { min, max }: Bounds, faceAxis: number): number {
  let share = 1;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.min(point[axis] - min[axis], max[axis] - point[axis]);
    if (axis === faceAxis || gap >= CORNER.reach) continue;
    const nearness = 1 - Math.max(gap, 0) / CORNER.reach;
    share *= 1 - CORNER.depth * nearness * nearness;
  }
  return share;
}

/** Turns blocks into triangles that are fine enough to carry the level's light in their vertex colours. */
export class BlockPainter {
  private readonly point = new Float64Array(3);
  private readonly light = new Float64Array(3);
  /** Thousands of small arrays are slow to make, so they are cut from a few large ones. */
  private chunk = new ArrayBuffer(0);
  private wordsUsed = 0;

  constructor(private readonly lighting: Lighting) {}

  paint(blocks: readonly Block[]): LitPart[] {
    const byTexture = new Map<Texture, Sheet[]>();
    for (const sheet of sheetsOf(blocks)) {
      const list = byTexture.get(sheet.finish.texture);
      if (list) list.push(sheet);
      else byTexture.set(sheet.finish.texture, [sheet]);
    }
    return Array.from(byTexture, ([texture, sheets]) => this.partOf(texture, sheets));
  }

  /** Returns the byte offset of that many words in `chunk`. */
  private reserve(words: number): number {
    if ((this.wordsUsed + words) * 4 > this.chunk.byteLength) {
      this.chunk = new ArrayBuffer(Math.max(words, CHUNK_WORDS) * 4);
      this.wordsUsed = 0;
    }
    return ((this.wordsUsed += words) - words) * 4;
  }

  private floats(count: number): Float32Array {
    const offset = this.reserve(count);
    return new Float32Array(this.chunk, offset, count);
  }

  private partOf(texture: Texture, sheets: Sheet[]): LitPart {
    const vertices = sheets.reduce((sum, { us, vs }) => sum + us.length * vs.length, 0);
    const mostIndices = sheets.reduce((sum, { us, vs }) => sum + (us.length - 1) * (vs.length - 1) * 6, 0);
    const [positions, colors, uvs] = [this.floats(vertices * 3), this.floats(vertices * 3), this.floats(vertices * 2)];
    const offset = this.reserve(mostIndices);
    const part = { texture, positions, colors, uvs, indices: new Uint32Array(this.chunk, offset, mostIndices) };
    let [vertex, index] = [0, 0];
    for (const sheet of sheets) {
      this.writeVertices(sheet, part, vertex);
      index = writeCells(sheet, part.indices, index, vertex);
      vertex += sheet.us.length * sheet.vs.length;
    }
    if (index < mostIndices) part.indices = part.indices.subarray(0, index);
    return part;
  }

  private writeVertices({ axis, sign, at, us, vs, skin, finish }: Sheet, part: LitPart, first: number): void {
    const { point, light, lighting } = this;
    const { positions, colors, uvs } = part;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [across, down] = PICTURE_AXES[axis];
    const [repeats, color] = [repeatsAMetre(finish.texture), finish.color];
    const isFloor = axis === 1 && at === 0;
    point[axis] = at;
    for (let row = 0, vertex = first; row < vs.length; row++) {
      point[v] = vs[row];
      for (let column = 0; column < us.length; column++, vertex++) {
        point[u] = us[column];
        let exposure = skin.within ? cornerShade(point, skin.within, axis) : 1;
        if (isFloor) exposure = lighting.floorShade(point[0], point[2]);
        lighting.measure(point, axis, sign, skin.zone, exposure, light);
        for (let i = 0; i < 3; i++) {
          positions[vertex * 3 + i] = point[i];
          colors[vertex * 3 + i] = Math.min(1, color[i] * light[i]);
        }
        uvs[vertex * 2] = point[across] * repeats;
        uvs[vertex * 2 + 1] = -point[down] * repeats;
      }
    }
  }
}

function isInHole(holes: readonly Bounds[], u: number, v: number, atU: number, atV: number): boolean {
  for (const { min, max } of holes) if (min[u] <= atU && atU < max[u] && min[v] <= atV && atV < max[v]) return true;
  return false;
}

/** Returns where the next index goes. */
function writeCells({ axis, sign, us, vs, holes }: Sheet, indices: Uint32Array, start: number, first: number): number {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [second, fourth] = sign > 0 ? [1, us.length] : [us.length, 1];
  let at = start;
  for (let row = 0; row + 1 < vs.length; row++) {
    for (let column = 0; column + 1 < us.length; column++) {
      if (holes.length > 0 && isInHole(holes, u, v, us[column], vs[row])) continue;
      const corner = first + row * us.length + column;
      indices[at] = indices[at + 3] = corner;
      indices[at + 1] = corner + second;
      indices[at + 2] = indices[at + 4] = corner + second + fourth;
      indices[at + 5] = corner + fourth;
      at += 6;
    }
  }
  return at;
}
