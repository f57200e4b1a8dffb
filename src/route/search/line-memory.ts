import { NO_HIT } from '../../collision/havok.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Site } from '../site.js';
import { signOf } from './headings.js';

/** A part of a line where the box is known to be free, and whether the level ends it on each side. */
interface Stretch {
  low: number;
  high: number;
  stopsLow: boolean;
  stopsHigh: boolean;
  next: Stretch | undefined;
}

/** Coordinates an axis that keep a line's key a small integer. */
const MOST_COORDINATES = 1 << 14;
const MOST_LINES = 400_000;

/**
 * What casts have shown of the level, by line. Lines are known by their coordinates, not by a grid,
 * so all that stays put while an end is dragged is never cast again.
 */
export class LineMemory {
  private readonly lines = new Map<number, Stretch>();
  private readonly coordinates = [0, 1, 2].map(() => new Map<number, number>());
  private subject = '';

  /** Gives each of a grid's lines an id. Forgets everything if the pipe's box, space or obstacles have changed. */
  admit(site: Site, lines: Float64Array[]): Int32Array[] {
    const { halves, toWorldMatrix, pipe } = site;
    const subject = JSON.stringify([halves[0], toWorldMatrix, pipe.avoidObstacles, pipe.obstacleTypes]);
    const isFull =
      this.lines.size > MOST_LINES ||
      this.coordinates.some((ids, axis) => ids.size + lines[axis].length > MOST_COORDINATES);
    if (subject !== this.subject || isFull) {
      this.subject = subject;
      this.lines.clear();
      for (const ids of this.coordinates) ids.clear();
    }
    return lines.map((values, axis) => {
      const known = this.coordinates[axis];
      const ids = new Int32Array(values.length);
      for (let i = 0; i < values.length; i++) {
        const micrometres = Math.round(values[i] * 1e6);
        if (!known.has(micrometres)) known.set(micrometres, known.size);
        ids[i] = known.get(micrometres)!;
      }
      return ids;
    });
  }

  /** The key of a line, from its sweep and the ids of its two fixed coordinates. */
  keyOf(sweep: number, u: number, v: number, axisOfV: number): number {
    return (u * Math.max(MOST_COORDINATES, this.coordinates[axisOfV].size) + v) * 4 + sweep;
  }

  /**
   * The coordinate at which the box, moving from a point, first touches the level;
   * ±Infinity if it gets at least as far as `limit`.
   */
  stop(site: Site, key: number, sweep: number, direction: number, from: Vec3, limit: number): number {
    const axis = direction >> 1;
    const sign = signOf(direction);
    const start = from[axis];
    const first = this.lines.get(key);
    let stretch = first;
    while (stretch && (start < stretch.low || start > stretch.high)) stretch = stretch.next;
    if (stretch) {
      const known = sign > 0 ? stretch.high : stretch.low;
      if (known * sign >= limit * sign) return sign * Infinity;
      if (sign > 0 ? stretch.stopsHigh : stretch.stopsLow) return known;
    }

    const to: Vec3 = [from[0], from[1], from[2]];
    to[axis] = limit;
    const { level, boxes } = site;
    // A cube arrived here by a free step, so it is known to start in the clear.
    const fraction =
      stretch || site.isCube
        ? level.sweepOn(boxes[sweep], site.toWorld(from), site.toWorld(to))
        : level.sweep(boxes[sweep], site.toWorld(from), site.toWorld(to));
    if (fraction === 0) return start;
    const stops = fraction !== NO_HIT;
    const end = stops ? start + (limit - start) * fraction : limit;
    if (!stretch) {
      stretch = { low: start, high: start, stopsLow: false, stopsHigh: false, next: first };
      this.lines.set(key, stretch);
    }
    if (sign > 0) {
      stretch.high = end;
      stretch.stopsHigh = stops;
    } else {
      stretch.low = end;
      stretch.stopsLow = stops;
    }
    return stops ? end : sign * Infinity;
  }
}
