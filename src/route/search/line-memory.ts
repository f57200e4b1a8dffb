import { NO_HIT } from '../../collision/havok.js';
import type { CollisionLayer } from '../../collision/layer.js';
import { expand, transformBounds, type Bounds } from '../../math/bounds.js';
import type { Matrix } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { SWEEP_AXES } from './headings.js';
import { grown } from './scratch.js';

// A stretch is a part of a line where the box is known to be free. Its two ends are indexed by `direction & 1`.
const STOPS = 2;
const NEXT = 4;
const STRETCH_SIZE = 5;
const NONE = -1;

const MAX_STRETCHES = 200_000;

/** What casts of one box have shown of one layer, by line. Lines are known by their coordinates, not by a grid. */
export class LineMemory {
  /** By a line's key: where its newest stretch is. */
  private readonly lines = new Map<number, number>();
  /** For each stretch: its high and low end, whether the level stops the box at each, and the line's next stretch. */
  private stretches = new Float64Array(256 * STRETCH_SIZE);
  private used = 0;
  private readonly coordinates = [0, 1, 2].map(() => new Map<number, number>());
  private readonly target: Vec3 = [NaN, NaN, NaN];

  /** A line's key is `(u × idRange + v) × 4 + sweep`, where `u` and `v` are the ids of its two coordinates. */
  constructor(
    private readonly layer: CollisionLayer,
    private readonly toLocal: Matrix,
    private readonly reach: number,
    readonly idRange: number,
  ) {}

  hasRoomFor(lines: number[][]): boolean {
    return (
      this.used < MAX_STRETCHES * STRETCH_SIZE &&
      this.coordinates.every((ids, axis) => ids.size + lines[axis].length <= this.idRange)
    );
  }

  /** The id of each of a grid's lines, by axis. */
  admit(lines: number[][]): number[][] {
    return [this.idsOf(0, lines[0]), this.idsOf(1, lines[1]), this.idsOf(2, lines[2])];
  }

  /** Forgets the lines that pass through some world bounds. */
  forget(worldBounds: Bounds): void {
    const { min, max } = expand(transformBounds(this.toLocal, worldBounds), this.reach);
    const isInside = this.coordinates.map((ids, axis) =>
      Uint8Array.from(ids.keys(), (micrometres) => +(micrometres >= min[axis] * 1e6 && micrometres <= max[axis] * 1e6)),
    );
    for (const key of this.lines.keys()) {
      const [axis, pair] = [SWEEP_AXES[key % 4], Math.floor(key / 4)];
      const [u, v] = [isInside[axis === 0 ? 1 : 0], isInside[axis === 2 ? 1 : 2]];
      if (u[Math.floor(pair / this.idRange)] && v[pair % this.idRange]) this.lines.delete(key);
    }
  }

  /**
   * The coordinate at which the box, moving from a point, first touches the level;
   * ±Infinity if it gets at least as far as `limit`.
   */
  stop(context: RouteContext, key: number, sweep: number, direction: number, from: Vec3, limit: number): number {
    const axis = direction >> 1;
    const end = direction & 1;
    const sign = 1 - 2 * end;
    const start = from[axis];
    const newest = this.lines.get(key) ?? NONE;
    let { stretches } = this;
    let at = newest;
    while (at !== NONE && (start > stretches[at] || start < stretches[at + 1])) at = stretches[at + NEXT] | 0;
    if (at !== NONE) {
      if (stretches[at + end] * sign >= limit * sign) return sign * Infinity;
      if (stretches[at + STOPS + end] === 1) return stretches[at + end];
    }

    const { target } = this;
    target[0] = from[0];
    target[1] = from[1];
    target[2] = from[2];
    target[axis] = limit;
    // A cubic box reached this point by a free step, so the cast need not test for overlap at its start.
    const fraction =
      at !== NONE || (context.isCube && this.layer === context.level)
        ? this.layer.sweepOn(context.boxes[sweep], context.toWorld(from), context.toWorld(target))
        : this.layer.sweep(context.boxes[sweep], context.toWorld(from), context.toWorld(target));
    if (fraction === 0) return start;
    if (at === NONE) {
      at = this.used;
      this.used += STRETCH_SIZE;
      if (this.used > stretches.length) this.stretches = stretches = grown(stretches, 4 * this.used);
      stretches[at + 1 - end] = start;
      stretches[at + STOPS + 1 - end] = 0;
      stretches[at + NEXT] = newest;
      this.lines.set(key, at);
    }
    const stops = fraction !== NO_HIT;
    stretches[at + end] = stops ? start + (limit - start) * fraction : limit;
    stretches[at + STOPS + end] = stops ? 1 : 0;
    return stops ? stretches[at + end] : sign * Infinity;
  }

  private idsOf(axis: number, values: number[]): number[] {
    const known = this.coordinates[axis];
    const ids: number[] = [];
    for (let i = 0; i < values.length; i++) {
      const micrometres = Math.round(values[i] * 1e6);
      ids.push(known.get(micrometres) ?? known.set(micrometres, known.size).size - 1);
    }
    return ids;
  }
}
