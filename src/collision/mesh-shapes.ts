import type { HP_ShapeId, QTransform } from '@babylonjs/havok';
import type { LevelMesh } from '../level/level.js';
import { frame, invert, multiply, type Matrix } from '../math/matrix.js';
import { normalize, reject, type Vec3 } from '../math/vec3.js';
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

/** A body can only turn and move, so the scale, shear and mirror that remain go into the shape's vertices. */
function decompose(matrix: Matrix): { transform: QTransform; stretch: Matrix } {
  const column = (index: number): Vec3 => [matrix[index * 4], matrix[index * 4 + 1], matrix[index * 4 + 2]];
  let forward = normalize(column(2));
  let up = normalize(reject(column(1), forward));
  if (!up.every(Number.isFinite)) [forward, up] = [[0, 0, 1] as Vec3, [0, 1, 0] as Vec3];
  const stretch = multiply(invert(frame(column(3), forward, up)), matrix);
  return { transform: [copyForHavok(column(3)), copyForHavok(rotationOf(forward, up))], stretch };
}

/** Havok mesh shapes, built once for all the nodes that place a mesh at the same scale. */
export class MeshShapes {
  private readonly shared = new Map<Chunk, Map<string, SharedShape>>();
  /** How many triangles have been put into shapes. */
  trianglesBuilt = 0;

  constructor(private readonly havok: Havok) {}

  take(mesh: LevelMesh, chunk: Chunk): PlacedShape {
    const { transform, stretch } = decompose(mesh.matrix);
    const size = Math.hypot(...stretch.slice(0, 12));
    const key = [size.toPrecision(6), ...stretch.slice(0, 12).map((value) => Math.round((value / size) * 1e6))].join();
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
    const order = new Uint32Array(havok.HEAPU8.buffer, triangles, count);
    for (let i = 0; i < count; i++) {
      const at = indices[i] * 3;
      for (let axis = 0; axis < 3; axis++) {
        corners[i * 3 + axis] =
          stretch[axis] * positions[at] + stretch[4 + axis] * positions[at + 1] + stretch[8 + axis] * positions[at + 2];
      }
      order[i] = i;
    }
    const [result, shape] = havok.HP_Shape_CreateMesh(vertices, count, triangles, count / 3);
    havok._free(vertices);
    this.trianglesBuilt += count / 3;
    return result === havok.Result.RESULT_OK ? shape : undefined;
  }
}
