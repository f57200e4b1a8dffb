import { clamp } from '../../math/scalar.js';
import { advance, UP } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import type { SheetPoint } from './catenary.js';
import type { Sheet } from './guide.js';

const [MIN_DROPS, MAX_DROPS] = [8, 100];
/** Metres. Drops are added until the ground between them is this flat, or they are this close. */
const [FLAT, CLOSEST] = [0.001, 0.002];

/** What lies under a clear guide line, found by dropping a ball of the cable's size from it. */
export class Ground {
  private readonly drops: SheetPoint[] = [];

  /** Nothing deeper than `depth` metres under the guide is looked for. */
  constructor(
    private readonly space: CableSpace,
    private readonly sheet: Sheet,
    private readonly depth: number,
  ) {}

  /** Looks at all of the ground the first time, and after that between two places, where a thin thing was missed. */
  survey(from: number, to: number): void {
    if (this.drops.length === 0) [from, to] = [0, this.sheet.width];
    const spacing = this.drops.length === 0 ? this.space.bendRadius / 3 : this.space.reach;
    const count = clamp(Math.ceil((to - from) / spacing), MIN_DROPS, MAX_DROPS);
    const drops = Array.from({ length: count + 1 }, (_, i) => this.drop(from + ((to - from) * i) / count));
    for (let i = 0; i < count; i++) this.refine(drops[i], drops[i + 1]);
    this.drops.sort((a, b) => a.x - b.x);
  }

  /** The ends of the sheet and the ground between them. Each edge is padded to the cable's bend radius. */
  points(): SheetPoint[] {
    const { drops, sheet } = this;
    const radius = this.space.bendRadius;
    const [start, end] = sheet.ends;
    const points = [start];
    for (const [i, { x, y }] of drops.entries()) {
      if (x - points[points.length - 1].x < 1e-5 || end.x - x < 1e-5) continue;
      let top = y;
      for (const way of [-1, 1]) {
        for (let j = i + way; drops[j] && Math.abs(drops[j].x - x) < radius; j += way)
          top = Math.max(top, drops[j].y - radius + Math.sqrt(radius ** 2 - (drops[j].x - x) ** 2));
      }
      points.push({ x, y: Math.min(top, sheet.guideAt(x)[1]) });
    }
    return [...points, end];
  }

  private drop(x: number): SheetPoint {
    const from = this.sheet.guideAt(x);
    const fraction = this.space.hit(from, advance(from, UP, -this.depth), this.space.reach, true);
    const point = { x, y: from[1] - this.depth * (fraction ?? 1) };
    this.drops.push(point);
    return point;
  }

  private refine(from: SheetPoint, to: SheetPoint): void {
    if (to.x - from.x < CLOSEST) return;
    const middle = this.drop((from.x + to.x) / 2);
    if (Math.abs(middle.y - (from.y + to.y) / 2) < FLAT) return;
    this.refine(from, middle);
    this.refine(middle, to);
  }
}
