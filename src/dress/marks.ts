// Where things go. Each answer depends on one straight's place in the pipe's own space and on nothing before or after
// it, so that dragging one end leaves the rest of the run as it was.
import { invert, transformDirection, transformPoint } from '../math/matrix.js';
import { dot, reject, subtract, type Vec3 } from '../math/vec3.js';
import { pipeToWorld } from '../project/pipe.js';
import { type Place, type Run, type RunSpan } from './run.js';
import { clamp } from '../math/scalar.js';

/** A place, and the seeded numbers from 0 to 1 that go with it. */
export interface Mark extends Place {
  random: (topic: string) => number;
}

/** A straight from corner to corner, which begins `before` metres ahead of its span. */
interface Leg {
  span: RunSpan;
  before: number;
  length: number;
  /** Grows or shrinks by a metre for each metre along the leg, and does not jump at square corners. */
  ruler: number;
  /** Whether the ruler grows. */
  rising: boolean;
  key: number;
}

const KEY_CELLS_PER_METRE = 200;
/** Keeps round coordinates off the edges of cells, where rounding could change a key. */
const KEY_OFFSET = 0.37;
const TIE_BREAKER: Vec3 = [1, 1.01, 1.02];

function mix(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ value ^ (hash >>> 15), 0x9e3779b1);
  return Math.imul(stirred ^ (stirred >>> 16), 0x85ebca6b);
}

function randomFrom(key: number): Mark['random'] {
  return (topic) => {
    let hash = key;
    for (let i = 0; i < topic.length; i++) hash = mix(hash, topic.charCodeAt(i));
    return (hash >>> 0) / 2 ** 32;
  };
}

const keyOf = (seed: number, values: number[]): number =>
  values.reduce((hash, value) => mix(hash, Math.floor(value * KEY_CELLS_PER_METRE + KEY_OFFSET)), mix(1, seed));

export class Marks {
  private readonly legs: Leg[];

  constructor(private readonly run: Run) {
    const { points, closed } = run.line;
    const toPipe = invert(pipeToWorld(run.pipe));
    this.legs = run.straights.map((span) => {
      const ends = [points[span.corner], points[(span.corner + 1) % points.length]];
      const [from, to] = ends.map((point) => transformPoint(toPipe, point));
      const forward = transformDirection(toPipe, span.forward);
      const rising = dot(forward, TIE_BREAKER) > 0;
      const [x, y, z] = reject(from, forward);
      // An end of the pipe moves as it is dragged, so the key takes a corner.
      const anchor = closed || span.corner > 0 ? from : points.length > 2 ? to : [];
      return {
        span,
        before: dot(subtract(span.point, ends[0]), span.forward),
        length: dot(subtract(to, from), forward),
        ruler: x + y + z + (rising ? 1 : -1) * dot(from, forward),
        rising,
        key: keyOf(run.pipe.seed, [...anchor, ...(anchor.length > 0 ? forward : [])]),
      };
    });
  }

  /**
   * Marks `spacing` apart, shifted by `phase` spacings. Where the ruler turns back they are shifted by half a spacing
   * more, which keeps the two marks round that corner between a half and one and a half spacings apart.
   */
  every(spacing: number, phase: number): Mark[] {
    const marks: Mark[] = [];
    if (spacing === 0) return marks;
    for (const { span, before, length, ruler, rising, key } of this.legs) {
      const start = (rising ? ruler / spacing - phase : phase + 0.5 - ruler / spacing) - 1e-7;
      for (let count = Math.ceil(start); (count - start) * spacing < length; count++) {
        const along = clamp((count - start) * spacing - before, 0, span.length);
        marks.push({ span, along, random: randomFrom(mix(key, count)) });
      }
    }
    return marks;
  }

  /** A mark in the middle half of each straight that wins the draw. */
  byChance(chance: number, topic: string): Mark[] {
    if (chance === 0) return [];
    return this.legs.flatMap(({ span, key }) => {
      const random = randomFrom(key);
      return random(topic) < chance
        ? [{ span, along: span.length * (0.25 + random(`${topic} place`) / 2), random }]
        : [];
    });
  }

  /** A mark at a given place. Its numbers depend on `count`, so that it keeps them when it is moved. */
  at(place: Place, count = 0): Mark {
    return { random: randomFrom(mix(mix(1, this.run.pipe.seed), count)), ...place };
  }
}
