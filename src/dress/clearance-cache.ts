import type { Solid } from '../collision/solid.js';
import { advance, cross, dot, heading, lerp, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { RESTING_GAP } from './assembly.js';
import { spread, type Hull } from './hull.js';
import { neighbour, type Run, type RunSpan } from './run.js';
import type { Surroundings } from './surroundings.js';

/** The margins of the boxes, as shares of the pipe's size. The wide one holds flanges, and the narrow one holds bands. */
const MARGINS = [0.8, 0.1];

/** A box round a span. `isClear` caches its collision test. */
interface Envelope {
  solid: Solid;
  axes: { way: Vec3; middle: number; half: number }[];
  isClear?: boolean;
}

function encloses({ axes }: Envelope, { ends, section }: Hull): boolean {
  for (const { way, middle, half } of axes) {
    const farthest = Math.max(Math.abs(dot(ends[0].point, way) - middle), Math.abs(dot(ends[1].point, way) - middle));
    if (farthest + spread(ends[0], section, way) > half) return false;
  }
  return true;
}

function envelopeOf(centre: Vec3, forward: Vec3, up: Vec3, [width, height, length]: Vec3): Envelope {
  const [from, to] = [advance(centre, forward, -length / 2), advance(centre, forward, length / 2)];
  const sizes = [height, width, length];
  const axes = [up, cross(up, forward), forward].map((way, i) => ({
    way,
    middle: dot(centre, way),
    half: sizes[i] / 2,
  }));
  return { solid: { kind: 'box', from, to, up, width, height }, axes };
}

function envelopeRound(run: Run, span: RunSpan, margin: number): Envelope {
  const { width, height } = run.section;
  const swell = 2 * margin * Math.min(width, height);
  const end = stationAt(span, span.length).point;
  if (span.bend) {
    const { angle, radius, inward } = span.bend;
    const [size, chord] = [run.size + swell, 2 * radius * Math.sin(angle / 2)];
    const centre = lerp(lerp(span.point, end, 0.5), stationAt(span, span.length / 2).point, 0.5);
    const bulge = radius * (1 - Math.cos(angle / 2));
    return envelopeOf(centre, heading(span.point, end), cross(span.forward, inward), [
      size + bulge,
      size,
      size + chord,
    ]);
  }
  // The box stops short of the pipe's end, which may lie on a wall, but includes the joint at an elbow.
  const [before, after] = ([-1, 1] as const).map((step) => (neighbour(run, span, step) ? RESTING_GAP : -RESTING_GAP));
  const centre = advance(span.point, span.forward, (span.length + after - before) / 2);
  return envelopeOf(centre, span.forward, span.up, [width + swell, height + swell, span.length + before + after]);
}

/** Saves collision queries: if a box round a whole span is clear, so is every small item inside that box. */
export class ClearanceCache {
  private readonly envelopes: Envelope[][] = [];

  constructor(
    private readonly run: Run,
    private readonly surroundings: Surroundings,
  ) {}

  /** False only means that the hull needs a query of its own. */
  provesClear(hull: Hull, span: RunSpan): boolean {
    this.envelopes[span.index] ??= MARGINS.slice(span.bend ? -1 : 0).map((margin) =>
      envelopeRound(this.run, span, margin),
    );
    for (const envelope of this.envelopes[span.index]) {
      if (!encloses(envelope, hull)) return false;
      if ((envelope.isClear ??= this.surroundings.isClear(envelope.solid))) return true;
    }
    return false;
  }
}
