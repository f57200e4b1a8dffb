import type { CollisionLayer } from '../../collision/layer.js';
import type { Bounds } from '../../math/bounds.js';
import { isEqual } from '../../math/equal.js';
import type { Matrix } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import type { Grid } from './grid.js';
import { LineMemory } from './line-memory.js';

/** Ids an axis that keep a line's key a small integer. */
const MAX_COORDINATES = 1 << 14;
/** How many kinds of cast are remembered: each size of pipe in each frame is one. */
const MAX_SUBJECTS = 24;
/** After a change to more meshes than this, starting afresh is quicker than finding the lines that they touch. */
const MAX_CHANGES = 8;

/** What is cast, into what, and in which space. */
interface Subject {
  layer: CollisionLayer;
  half: Vec3;
  toLocal: Matrix;
  memory: LineMemory;
}

/** What casts have shown of the level. It serves all pipes, attempts and edits, and never changes a route. */
export class CastMemory {
  /** The one that was used last comes first. */
  private subjects: Subject[] = [];

  /** The memory for a pipe's box in its frame, with room for the lines of a grid. */
  of(context: RouteContext, layer: CollisionLayer, lines: number[][]): LineMemory {
    const { halves, toLocalMatrix: toLocal, boxes } = context;
    const half = halves[0];
    const known = this.subjects.find(
      (one) => one.layer === layer && isEqual(one.half, half) && isEqual(one.toLocal, toLocal),
    );
    const idRange = Math.max(MAX_COORDINATES, lines[0].length, lines[1].length, lines[2].length);
    const memory = known?.memory.hasRoomFor(lines)
      ? known.memory
      : new LineMemory(layer, toLocal, boxes[0].reach, idRange);
    const others = this.subjects.filter((one, i) => one !== known && i < MAX_SUBJECTS);
    this.subjects = [{ layer, half, toLocal, memory }, ...others];
    return memory;
  }

  /** Forgets what was learnt of the level inside any of these bounds. */
  forget(changed: Bounds[]): void {
    if (changed.length > MAX_CHANGES) this.subjects = [];
    for (const { memory } of this.subjects) for (const bounds of changed) memory.forget(bounds);
  }
}

/** Remembered casts along the lines of one grid. */
export class GridCasts {
  private readonly memory: LineMemory;
  private readonly ids: number[][];
  private readonly point: Vec3 = [NaN, NaN, NaN];

  constructor(
    private readonly context: RouteContext,
    private readonly grid: Grid,
    casts: CastMemory,
    layer: 'level' | 'walls',
  ) {
    this.memory = casts.of(context, context[layer], grid.lines);
    this.ids = this.memory.admit(grid.lines);
  }

  /** The coordinate at which the box, moving from a cell, touches the layer; ±Infinity if not by `limit`. */
  stop(cell: number, direction: number, sweep: number, limit: number): number {
    const { point, memory, ids } = this;
    const { lines, stride } = this.grid;
    const z = (cell / stride[2]) | 0;
    const y = ((cell - z * stride[2]) / stride[1]) | 0;
    const x = cell - z * stride[2] - y * stride[1];
    point[0] = lines[0][x];
    point[1] = lines[1][y];
    point[2] = lines[2][z];
    const axis = direction >> 1;
    const key = (axis === 0 ? ids[1][y] : ids[0][x]) * memory.idRange + (axis === 2 ? ids[1][y] : ids[2][z]);
    return memory.stop(this.context, key * 4 + sweep, sweep, direction, point, limit);
  }
}
