import { boundsAround, type Bounds } from '../math/bounds.js';
import { BoxList } from '../math/box-list.js';
import { pointAt, stationAt } from '../route/spans.js';
import { hullBetween, hullsOverlap, type CrossSection, type Hull } from './hull.js';
import type { Run, RunSpan } from './run.js';
import type { Volume } from './volume.js';

const MAX_SLICE_ANGLE = Math.PI / 6;

/** The room that a span takes: one hull for a straight, and a few for a bend. */
class SpanVolume {
  readonly bounds: Bounds;
  private readonly slices: number;
  private readonly section: CrossSection;
  private knownHulls?: Hull[];

  constructor(
    readonly span: RunSpan,
    { round, width, height }: CrossSection,
  ) {
    const { angle = 0, radius = 0 } = span.bend ?? {};
    this.slices = Math.max(1, Math.ceil(angle / MAX_SLICE_ANGLE));
    // The slices of a bend are widened to hold the arc between their ends.
    const bulge = 2 * (radius + Math.max(width, height)) * (1 / Math.cos(angle / this.slices / 2) - 1);
    this.section = { round, width: width + bulge, height: height + bulge };
    const reach = (round ? width + bulge : Math.hypot(width + bulge, height + bulge)) / 2;
    const sag = radius * (1 - Math.cos(angle / 2));
    this.bounds = boundsAround(span.point, pointAt(span, span.length), reach + sag);
  }

  get hulls(): Hull[] {
    if (this.knownHulls) return this.knownHulls;
    const { span, slices, section } = this;
    const hulls: Hull[] = [];
    for (let i = 1, from = stationAt(span, 0); i <= slices; i++) {
      const to = stationAt(span, (span.length * i) / slices);
      hulls.push(hullBetween(from, to, section));
      from = to;
    }
    return (this.knownHulls = hulls);
  }
}

/** Tests new items against the pipe's own run, and against the items that it has already. */
export class SelfCollision {
  private readonly taken = new BoxList<SpanVolume | Volume>();
  private readonly removed = new Set<Volume>();

  constructor({ spans, section }: Run) {
    for (const span of spans) this.taken.add(new SpanVolume(span, section));
  }

  add(volume: Volume): void {
    this.taken.add(volume);
  }

  /** A volume that was removed cannot be added again. */
  remove(volume: Volume): void {
    this.removed.add(volume);
  }

  /** `hosts` are the spans that the volume is fixed to, and so may touch. */
  isFree(volume: Volume, hosts: RunSpan[]): boolean {
    for (const other of this.taken.search(volume.bounds)) {
      if (other instanceof SpanVolume ? hosts.includes(other.span) : this.removed.has(other)) continue;
      for (const hull of volume.hulls) for (const theirs of other.hulls) if (hullsOverlap(hull, theirs)) return false;
    }
    return true;
  }
}
