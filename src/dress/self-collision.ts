import { SpatialIndex } from '../math/spatial-index.js';
import { stationAt } from '../route/spans.js';
import { hullBetween, hullsOverlap, type Hull } from './hull.js';
import type { Run, RunSpan } from './run.js';

const MAX_SLICE_ANGLE = Math.PI / 6;

/** One hull for a straight, and a few for a bend. Those of a bend are widened to hold the arc between their ends. */
function hullsOfSpan(span: RunSpan, { round, width, height }: Run['section']): Hull[] {
  const { angle = 0, radius = 0 } = span.bend ?? {};
  const count = Math.max(1, Math.ceil(angle / MAX_SLICE_ANGLE));
  const bulge = 2 * (radius + Math.max(width, height)) * (1 / Math.cos(angle / count / 2) - 1);
  const section = { round, width: width + bulge, height: height + bulge };
  const stations = Array.from({ length: count + 1 }, (_, i) => stationAt(span, (span.length * i) / count));
  return stations.slice(1).map((station, i) => hullBetween(stations[i], station, section));
}

/** Tests new items against the pipe's own run, and against the items that it has already. */
export class SelfCollision extends SpatialIndex<Hull & { span?: RunSpan }> {
  constructor({ spans, section }: Run) {
    super();
    for (const span of spans) for (const hull of hullsOfSpan(span, section)) this.add({ span, ...hull });
  }

  /** `hosts` are the spans that the hull is fixed to, and so may touch. */
  isFree(hull: Hull, hosts: RunSpan[]): boolean {
    return this.search(hull.bounds).every(
      (other) => (other.span && hosts.includes(other.span)) || !hullsOverlap(hull, other),
    );
  }
}
