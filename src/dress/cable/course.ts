import { clamp } from '../../math/scalar.js';
import { distance, dot, subtract, type Vec3 } from '../../math/vec3.js';
import type { Centreline } from '../../route/centreline.js';
import { spansOf, stationAt, type Span, type Station } from '../../route/spans.js';
import { firstWhere } from '../reservations.js';

/** A centreline that is looked up by the metres along it. */
export class Course {
  readonly spans: Span[];
  readonly length: number;

  constructor(line: Centreline) {
    this.spans = spansOf(line);
    this.length = this.spans.reduce((total, span) => total + span.length, 0);
  }

  at(metres: number): Station {
    const span = this.spans[Math.max(firstWhere(this.spans, (one) => one.distance > metres) - 1, 0)];
    return stationAt(span, clamp(metres - span.distance, 0, span.length));
  }

  /** The metres along it to the place that is nearest to a point. */
  distanceTo(point: Vec3): number {
    let [nearest, least] = [0, Infinity];
    for (const span of this.spans) {
      const along = clamp(dot(subtract(point, span.point), span.forward), 0, span.length);
      const gap = distance(stationAt(span, along).point, point);
      if (gap < least) [nearest, least] = [span.distance + along, gap];
    }
    return nearest;
  }
}
