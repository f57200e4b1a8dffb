import type { Solid } from '../collision/solid.js';
import type { Section } from '../project/section.js';
import { straightSolid } from '../route/run-solids.js';
import { stationAt, type Span } from '../route/spans.js';

/** Metres by which a pipe may sink into something and still only touch it. Havok rounds vertices and box edges. */
const TOUCH_DEPTH = 0.005;

/**
 * Solids that lie inside a span, from `start` to `end` metres along it. The solids that routing uses hold the whole
 * pipe instead, so they would report cuts that are not there.
 */
export function innerSolids(span: Span, section: Section, start = 0, end = span.length): Solid[] {
  const [from, to] = [Math.max(start, 0), Math.min(end, span.length)];
  if (to - from < 1e-6) return [];
  const depth = Math.min(TOUCH_DEPTH, section.width / 4, section.height / 4);
  // A chord this long strays from its arc by half the depth.
  const longestChord = span.bend ? Math.sqrt(4 * span.bend.radius * depth) : Infinity;
  const count = Math.max(1, Math.ceil((to - from) / longestChord));
  const stationOf = (chords: number): ReturnType<typeof stationAt> =>
    stationAt(span, from + ((to - from) * chords) / count);
  return Array.from({ length: count }, (_, i) =>
    straightSolid(stationOf(i).point, stationOf(i + 1).point, stationOf(i + 0.5).up, section, -depth),
  );
}
