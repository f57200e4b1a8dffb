import { advance, cross, dot, subtract, type Vec3 } from '../math/vec3.js';
import { RESTING_GAP } from './assembly.js';
import { spread, type Hull } from './hull.js';
import type { Run, RunSpan } from './run.js';
import type { Surroundings } from './surroundings.js';

/** How far each sheath stands off the run, in sections: one for bands and wraps, one for flanges and clamps. */
const MARGINS = [0.1, 0.8];

/** Boxes round whole straights. Where one is clear, a single query answers for every small thing inside it. */
export class Sheaths {
  private readonly answers = new Map<number, boolean>();

  constructor(
    private readonly run: Run,
    private readonly surroundings: Surroundings,
  ) {}

  /** False only means that the hull needs a query of its own. */
  vouchFor(hull: Hull, span: RunSpan): boolean {
    if (span.bend) return false;
    const { width, height } = this.run.section;
    const { point, forward, up, length } = span;
    const [first, last] = [subtract(hull.ends[0].point, point), subtract(hull.ends[1].point, point)];
    const reach = (axis: Vec3, middle: number): number =>
      Math.max(Math.abs(dot(first, axis) - middle), Math.abs(dot(last, axis) - middle)) +
      spread(hull.ends[0], hull.outline, axis);
    const margin = Math.max(reach(up, 0) - height / 2, reach(cross(up, forward), 0) - width / 2);
    const size = Math.min(width, height);
    const tier = MARGINS.findIndex((share) => margin <= share * size);
    if (tier < 0 || reach(forward, length / 2) > length / 2 - RESTING_GAP) return false;
    return this.isClear(span, MARGINS.length - 1) || this.isClear(span, tier);
  }

  private isClear({ index, point, forward, up, length }: RunSpan, tier: number): boolean {
    const key = index * MARGINS.length + tier;
    let answer = this.answers.get(key);
    if (answer === undefined) {
      const { width, height } = this.run.section;
      const swell = 2 * MARGINS[tier] * Math.min(width, height);
      const [from, to] = [advance(point, forward, RESTING_GAP), advance(point, forward, length - RESTING_GAP)];
      answer = this.surroundings.isClear({ kind: 'box', from, to, up, width: width + swell, height: height + swell });
      this.answers.set(key, answer);
    }
    return answer;
  }
}
