// Chooses where repeating items go. The places on a straight depend only on where that straight lies in the pipe's own
// space, and not on the distance from the start, so dragging one end does not move the items on other straights.
import { invert, transformDirection, transformPoint } from '../math/matrix.js';
import { memoize } from '../math/memoize.js';
import { clamp } from '../math/scalar.js';
import { dot, reject, subtract, type Vec3 } from '../math/vec3.js';
import type { ItemLook } from '../project/equipment-edits.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { type Place, type Run, type RunSpan } from './run.js';

/** A place, and the seeded numbers from 0 to 1 that go with it. */
export interface Mark extends Place {
  random: (topic: string) => number;
  look?: ItemLook;
  byHand?: boolean;
}

/** A straight from corner to corner, which begins `before` metres ahead of its span. */
interface RuledStraight {
  span: RunSpan;
  before: number;
  length: number;
  /** The x + y + z of its start. That sum changes by 1 for each metre along an axis, and is continuous at corners. */
  ruler: number;
  /** Whether that sum grows along the straight. */
  rising: boolean;
  /** Seeds its random choices. */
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

const mixIn = (hash: number, metres: number): number =>
  mix(hash, Math.floor(metres * KEY_CELLS_PER_METRE + KEY_OFFSET));

/** From the world to a pipe's own space. */
const spaceOf = memoize((pipe: Pipe) => invert(pipeToWorld(pipe)));

function rule({ pipe, line: { points, closed } }: Run, span: RunSpan): RuledStraight {
  const toPipe = spaceOf(pipe);
  const corner = points[span.corner];
  const from = transformPoint(toPipe, corner);
  const to = transformPoint(toPipe, points[(span.corner + 1) % points.length]);
  const forward = transformDirection(toPipe, span.forward);
  const rising = dot(forward, TIE_BREAKER) > 0;
  const beside = reject(from, forward);
  // An end of the pipe moves as it is dragged, so the key is made from a corner.
  const anchor = closed || span.corner > 0 ? from : points.length > 2 ? to : undefined;
  const seed = mix(1, pipe.seed);
  return {
    span,
    before: dot(subtract(span.point, corner), span.forward),
    length: dot(subtract(to, from), forward),
    ruler: beside[0] + beside[1] + beside[2] + (rising ? 1 : -1) * dot(from, forward),
    rising,
    key: anchor ? forward.reduce(mixIn, anchor.reduce(mixIn, seed)) : seed,
  };
}

export class Marks {
  private readonly ruled: RuledStraight[];

  constructor(private readonly run: Run) {
    this.ruled = run.straights.map((span) => rule(run, span));
  }

  /**
   * Marks `spacing` apart, shifted by `phase` spacings. Where the ruler turns back they are shifted by half a spacing
   * more, which keeps the two marks round that corner between a half and one and a half spacings apart.
   */
  every(spacing: number, phase: number): Mark[] {
    const marks: Mark[] = [];
    if (spacing === 0) return marks;
    for (const { span, before, length, ruler, rising, key } of this.ruled) {
      const start = (rising ? ruler / spacing - phase : phase + 0.5 - ruler / spacing) - 1e-7;
      for (let count = Math.ceil(start); (count - start) * spacing < length; count++) {
        const along = clamp((count - start) * spacing - before, 0, span.length);
        marks.push({ span, along, random: randomFrom(mix(key, count)) });
      }
    }
    return marks;
  }

  /** A mark in the middle half of each straight that is picked, with this chance. */
  byChance(chance: number, topic: string): Mark[] {
    const marks: Mark[] = [];
    if (chance === 0) return marks;
    for (const { span, key } of this.ruled) {
      const random = randomFrom(key);
      if (random(topic) < chance)
        marks.push({ span, along: span.length * (0.25 + random(`${topic} place`) / 2), random });
    }
    return marks;
  }

  /** A mark at a given place. Its numbers depend on `count`, so that it keeps them when it is moved. */
  at(place: Place, count = 0): Mark {
    return { random: randomFrom(mix(mix(1, this.run.pipe.seed), count)), ...place };
  }
}
