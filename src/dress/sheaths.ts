import type { Solid } from '../collision/solid.js';
import { advance, cross, dot, heading, lerp, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { RESTING_GAP } from './assembly.js';
import { spread, type Hull } from './hull.js';
import { neighbour, type Run, type RunSpan } from './run.js';
import type { Surroundings } from './surroundings.js';

/** How far each sheath stands off the run, in sections: one for flanges and clamps, one for bands and wraps. */
const MARGINS = [0.8, 0.1];

/** A box round a span, and whether it is clear once that has been asked. */
interface Sheath {
  solid: Solid;
  axes: { way: Vec3; middle: number; half: number }[];
  isClear?: boolean;
}

function holds({ axes }: Sheath, { ends, outline }: Hull): boolean {
  for (const { way, middle, half } of axes) {
    const farthest = Math.max(Math.abs(dot(ends[0].point, way) - middle), Math.abs(dot(ends[1].point, way) - middle));
    if (farthest + spread(ends[0], outline, way) > half) return false;
  }
  return true;
}

function sheathOf(centre: Vec3, forward: Vec3, up: Vec3, [width, height, length]: Vec3): Sheath {
  const [from, to] = [advance(centre, forward, -length / 2), advance(centre, forward, length / 2)];
  const sizes = [height, width, length];
  const axes = [up, cross(up, forward), forward].map((way, i) => ({
    way,
    middle: dot(centre, way),
    half: sizes[i] / 2,
  }));
  return { solid: { kind: 'box', from, to, up, width, height }, axes };
}

function sheathRound(run: Run, span: RunSpan, margin: number): Sheath {
  const { width, height } = run.section;
  const swell = 2 * margin * Math.min(width, height);
  const end = stationAt(span, span.length).point;
  if (span.bend) {
    const { angle, radius, inward } = span.bend;
    const [size, chord] = [run.size + swell, 2 * radius * Math.sin(angle / 2)];
    const centre = lerp(lerp(span.point, end, 0.5), stationAt(span, span.length / 2).point, 0.5);
    const bulge = radius * (1 - Math.cos(angle / 2));
    return sheathOf(centre, heading(span.point, end), cross(span.forward, inward), [size + bulge, size, size + chord]);
  }
  // It stops short of an end, which may lie on a wall, and takes in the joint at an elbow.
  const [before, after] = ([-1, 1] as const).map((step) => (neighbour(run, span, step) ? RESTING_GAP : -RESTING_GAP));
  const centre = advance(span.point, span.forward, (span.length + after - before) / 2);
  return sheathOf(centre, span.forward, span.up, [width + swell, height + swell, span.length + before + after]);
}

/** Boxes round whole spans. Where one is clear, a single query answers for every small thing inside it. */
export class Sheaths {
  private readonly sheaths: Sheath[][] = [];

  constructor(
    private readonly run: Run,
    private readonly surroundings: Surroundings,
  ) {}

  /** False only means that the hull needs a query of its own. */
  vouchFor(hull: Hull, span: RunSpan): boolean {
    this.sheaths[span.index] ??= MARGINS.slice(span.bend ? -1 : 0).map((margin) => sheathRound(this.run, span, margin));
    for (const sheath of this.sheaths[span.index]) {
      if (!holds(sheath, hull)) return false;
      if ((sheath.isClear ??= this.surroundings.isClear(sheath.solid))) return true;
    }
    return false;
  }
}
