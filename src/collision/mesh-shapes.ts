import type { HP_ShapeId, QTransform } from '@babylonjs/havok';
import type { LevelMesh } from '../level/level.js';
import { frame, IDENTITY, invert, multiply, type Matrix } from '../math/matrix.js';
import { cross, distance, dot, normalize, reject, type Vec3 } from '../math/vec3.js';
import type { Chunk } from './chunks.js';
import { copyForHavok, type Havok } from './havok.js';
import { rotationOf } from './probes.js';

interface SharedShape {
  /** Missing where every triangle is degenerate. */
  shape?: HP_ShapeId;
  users: number;
}

/** A chunk's shape and where its body stands. Call `release` when the body has gone. */
export interface PlacedShape {
  shape?: HP_ShapeId;
  transform: QTransform;
  release(): void;
}

/** Two stretches are the same if they differ by less than this share of their size. */
const PRECISION = 1e-6;

/** Whether these are the axes of a matrix that only turns and moves. */
function isRigid(side: Vec3, up: Vec3, forward: Vec3): boolean {
  const strain = Math.abs(dot(up, up) - 1) + Math.abs(dot(forward, forward) - 1) + Math.abs(dot(up, forward));
  return strain + distance(side, cross(up, forward)) < PRECISION;
}

/** A body can only turn and move, so the scale, shear and mirror that remain go into the shape's vertices. */
function decompose(matrix: Matrix): { transform: QTransform; stretch: Matrix } {
  const column = (index: number): Vec3 => [matrix[index * 4], matrix[index * 4 + 1], matrix[index * 4 + 2]];
  let forward = normalize(column(2));
  let up = normalize(reject(column(1), forward));
  if (!up.every(Number.isFinite)) [forward, up] = [[0, 0, 1] as Vec3, [0, 1, 0] as Vec3];
  const stretch = isRigid(column(0), column(1), column(2))
    ? IDENTITY
    : multiply(invert(frame(column(3), forward, up)), matrix);
  return { transform: [copyForHavok(column(3)), copyForHavok(rotationOf(forward, up))], stretch };
}

function keyOf(stretch: Matrix): string {
  if (stretch === IDENTITY) return '';
  const values = stretch.slice(0, 12);
  const size = Math.hypot(...values);
  return [size.toPrecision(6), ...values.map((value) => Math.round(value / size / PRECISION))].join();
}

/**
 * Lists the vertices that `indices` use, and writes each index's place in that list to `renumbered`. `numbers` has room
 * for every vertex, and need not be cleared: a number left in it does not lead back to its vertex.
 */
function renumber(indices: Uint32Array, renumbered: Uint32Array, numbers: Uint32Array): number[] {
  const used: number[] = [];
  for (let i = 0; i < indices.length; i++) {
    const vertex = indices[i];
    if (numbers[vertex] >= used.length || used[numbers[vertex]] !== vertex) numbers[vertex] = used.push(vertex) - 1;
    renumbered[i] = numbers[vertex];
  }
  return used;
}

/** Havok mesh shapes, built once for all the nodes that place a mesh at the same scale. */
export class MeshShapes {
  private readonly shared = new Map<Chunk, Map<string, SharedShape>>();
  /** Working space for `renumber`. */
  private numbers = new Uint32Array();
  /** How many triangles have been put into shapes. */
  trianglesBuilt = 0;

  constructor(private readonly havok: Havok) {}

  take(mesh: LevelMesh, chunk: Chunk): PlacedShape {
    const { transform, stretch } = decompose(mesh.matrix);
    const key = keyOf(stretch);
    const byStretch = this.shared.get(chunk) ?? new Map<string, SharedShape>();
    const entry = byStretch.get(key) ?? { shape: this.build(mesh.geometry.positions, chunk, stretch), users: 0 };
    this.shared.set(chunk, byStretch.set(key, entry));
    entry.users++;
    return { shape: entry.shape, transform, release: () => void entry.users-- };
  }

  /** Frees the shapes that no body uses, but for those of chunks that may soon be placed again. */
  releaseUnused(keep: (chunk: Chunk) => boolean = () => false): void {
    for (const [chunk, byStretch] of this.shared) {
      const spared = keep(chunk) ? [...byStretch.keys()].at(-1) : undefined;
      for (const [key, { shape, users }] of byStretch) {
        if (users > 0 || key === spared) continue;
        if (shape) this.havok.HP_Shape_Release(shape);
        byStretch.delete(key);
      }
      if (byStretch.size === 0) this.shared.delete(chunk);
    }
  }

  private build(positions: Float32Array, { indices }: Chunk, stretch: Matrix): HP_ShapeId | undefined {
    const { havok } = this;
    const count = indices.length;
    const vertices = havok._malloc(count * 16);
    const triangles = vertices + count * 12;
    const corners = new Float32Array(havok.HEAPU8.buffer, vertices, count * 3);
    if (this.numbers.length < positions.length / 3) this.numbers = new Uint32Array(positions.length / 3);
    const used = renumber(indices, new Uint32Array(havok.HEAPU8.buffer, triangles, count), this.numbers);
    for (let i = 0; i < used.length; i++) {
      const at = used[i] * 3;
      for (let axis = 0; axis < 3; axis++) {
        corners[i * 3 + axis] =
          stretch[axis] * positions[at] + stretch[4 + axis] * positions[at + 1] + stretch[8 + axis] * positions[at + 2];
      }
    }
    const [result, shape] = havok.HP_Shape_CreateMesh(vertices, used.length, triangles, count / 3);
    havok._free(vertices);
    this.trianglesBuilt += count / 3;
    return result === havok.Result.RESULT_OK ? shape : undefined;
  }
}
