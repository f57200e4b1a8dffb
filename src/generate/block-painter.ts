import type { Bounds } from '../math/bounds.js';
import { repeatsPerMetre, type Finish, type LitPart, type Texture } from './finish.js';
import type { Grid, Lighting } from './light.js';
import type { Block, FaceFinish } from './structure.js';

/** A flat grid of vertices on one face of a block, all with the same finish. */
interface Patch extends Grid {
  holes: readonly Bounds[];
  skin: FaceFinish;
  finish: Finish;
}

/** A grid line within this many metres of the face's edge is left out, because it would make slivers. */
const SLIVER = 0.06;
/** How far a corner darkens a wall, in metres, and how much brightness it takes away. */
const CORNER = { reach: 1, depth: 0.3 };
const CHUNK_WORDS = 2 ** 18;

function addLine(lines: number[], line: number): void {
  const next = lines.findIndex((other) => other >= line);
  if (next > 0 && lines[next] !== line) lines.splice(next, 0, line);
}

/** Grid lines lie on the edges of holes and at whole steps from the origin, so that neighbouring faces line up. */
function gridLines(from: number, to: number, step: number, holes: readonly Bounds[], axis: number): number[] {
  const firstStep = Math.ceil((from + SLIVER) / step);
  const steps = to - from > step ? Math.ceil((to - SLIVER) / step) - firstStep : 0;
  const lines = steps > 0 ? new Array<number>(steps + 2) : [from, to];
  for (let i = 0; i < steps; i++) lines[i + 1] = (firstStep + i) * step;
  lines[0] = from;
  lines[lines.length - 1] = to;
  for (const { min, max } of holes) {
    addLine(lines, min[axis]);
    addLine(lines, max[axis]);
  }
  return lines;
}

function addPatches(
  patches: Patch[],
  box: Bounds,
  face: number,
  sign: number,
  skin: FaceFinish,
  holes: readonly Bounds[],
): void {
  const axis = face >> 1;
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const at = (face & 1 ? box.max : box.min)[axis];
  const { stripes, stripeAxis, step } = skin;
  const cut = holes.length > 0 ? holes.filter(({ min, max }) => min[axis] <= at && at <= max[axis]) : holes;
  for (let index = 0; index < stripes.length; index++) {
    const from = Math.max(stripes[index].from, box.min[stripeAxis]);
    const to = Math.min(stripes[index + 1]?.from ?? Infinity, box.max[stripeAxis]);
    if (from >= to) continue;
    const us = gridLines(u === stripeAxis ? from : box.min[u], u === stripeAxis ? to : box.max[u], step, cut, u);
    const vs = gridLines(v === stripeAxis ? from : box.min[v], v === stripeAxis ? to : box.max[v], step, cut, v);
    patches.push({ axis, sign, at, us, vs, holes: cut, skin, finish: stripes[index].finish });
  }
}

function patchesOf(blocks: readonly Block[]): Patch[] {
  const patches: Patch[] = [];
  for (const block of blocks) {
    for (let face = 0; face < 6; face++) {
      const skin = block.skins[face];
      const sign = (face & 1) * 2 - 1;
      const axis = face >> 1;
      if (skin) addPatches(patches, block, face, sign, skin, block.holes);
      const end = face & 1 ? 'max' : 'min';
      for (const hole of block.holes)
        if (hole[end][axis] !== block[end][axis]) addPatches(patches, hole, face, -sign, block.reveal!, []);
    }
  }
  return patches;
}

/** Ambient occlusion: a wall darkens toward the floor, the ceiling and the next walls. 1 is full brightness. */
function cornerShade(at: number, { min, max }: Bounds, axis: number): number {
  const nearness = 1 - Math.max(Math.min(at - min[axis], max[axis] - at), 0) / CORNER.reach;
  return nearness > 0 ? 1 - CORNER.depth * nearness * nearness : 1;
}

/** Turns blocks into triangles that are fine enough to carry the level's light in their vertex colours. */
export class BlockPainter {
  /** Thousands of small arrays are slow to make, so they are cut from a few large ones. */
  private chunk = new ArrayBuffer(0);
  private wordsUsed = 0;

  constructor(private readonly lighting: Lighting) {}

  paint(blocks: readonly Block[]): LitPart[] {
    const byTexture = new Map<Texture, Patch[]>();
    for (const patch of patchesOf(blocks)) {
      const list = byTexture.get(patch.finish.texture);
      if (list) list.push(patch);
      else byTexture.set(patch.finish.texture, [patch]);
    }
    return Array.from(byTexture, ([texture, patches]) => this.partOf(texture, patches));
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

  private partOf(texture: Texture, patches: Patch[]): LitPart {
    const vertices = patches.reduce((sum, { us, vs }) => sum + us.length * vs.length, 0);
    const maxIndices = patches.reduce((sum, { us, vs }) => sum + (us.length - 1) * (vs.length - 1) * 6, 0);
    const [positions, colors, uvs] = [this.floats(vertices * 3), this.floats(vertices * 3), this.floats(vertices * 2)];
    const offset = this.reserve(maxIndices);
    const part = { texture, positions, colors, uvs, indices: new Uint32Array(this.chunk, offset, maxIndices) };
    let [vertex, index] = [0, 0];
    for (const patch of patches) {
      this.writeVertices(patch, part, vertex);
      index = writeCells(patch, part.indices, index, vertex);
      vertex += patch.us.length * patch.vs.length;
    }
    if (index < maxIndices) part.indices = part.indices.subarray(0, index);
    return part;
  }

  private writeVertices(patch: Patch, { positions, colors, uvs }: LitPart, first: number): void {
    const { lighting } = this;
    const { axis, at, us, vs, skin, finish } = patch;
    const { within } = skin;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    // A picture stands upright on a wall, but the grain of wood follows the longer side.
    const isTurned = finish.texture === 'grain' ? us[us.length - 1] - us[0] <= vs[vs.length - 1] - vs[0] : axis !== 2;
    const repeats = repeatsPerMetre(finish.texture);
    const red = finish.color[0];
    const green = finish.color[1];
    const blue = finish.color[2];
    const isFloor = axis === 1 && at === 0;
    const light = lighting.measure(patch, skin.zone);
    for (let row = 0, vertex = first, i = 0; row < vs.length; row++) {
      const atV = vs[row];
      const rowShade = within ? cornerShade(atV, within, v) : 1;
      for (let column = 0; column < us.length; column++, vertex++, i += 3) {
        const atU = us[column];
        const shade = within ? rowShade * cornerShade(atU, within, u) : isFloor ? lighting.floorShade(atV, atU) : 1;
        positions[vertex * 3 + axis] = at;
        positions[vertex * 3 + u] = atU;
        positions[vertex * 3 + v] = atV;
        colors[vertex * 3] = red * light[i] * shade;
        colors[vertex * 3 + 1] = green * light[i + 1] * shade;
        colors[vertex * 3 + 2] = blue * light[i + 2] * shade;
        uvs[vertex * 2] = (isTurned ? atV : atU) * repeats;
        uvs[vertex * 2 + 1] = -(isTurned ? atU : atV) * repeats;
      }
    }
  }
}

function isInAny(holes: readonly Bounds[], axis: number, at: number): boolean {
  for (let i = 0; i < holes.length; i++) if (holes[i].min[axis] <= at && at < holes[i].max[axis]) return true;
  return false;
}

/** Writes two triangles for each grid cell outside the holes, and returns the next free place in `indices`. */
function writeCells({ axis, sign, us, vs, holes }: Patch, indices: Uint32Array, start: number, first: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const second = sign > 0 ? 1 : us.length;
  const fourth = sign > 0 ? us.length : 1;
  let at = start;
  for (let row = 0; row + 1 < vs.length; row++) {
    const inRow = holes.length > 0 ? holes.filter(({ min, max }) => min[v] <= vs[row] && vs[row] < max[v]) : holes;
    for (let column = 0; column + 1 < us.length; column++) {
      if (isInAny(inRow, u, us[column])) continue;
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
