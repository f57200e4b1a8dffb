import { distance, dot, heading, subtract, type Vec3 } from '../../../math/vec3.js';
import type { Centreline } from '../../../route/centreline.js';
import { spansOf, stationAt, type Span } from '../../../route/spans.js';
import { clamp } from '../../../math/scalar.js';
import { memoize } from '../../../math/memoize.js';
import { nearestAlong, pointAlong, type Ray } from '../../../math/ray.js';

/** A straight, or a short piece of a bend. */
export interface Chord extends Ray {
  length: number;
  /** Metres along the run to its origin. */
  distance: number;
  span: Span;
}

/** A place on a pipe's centreline. */
export interface RunPlace {
  point: Vec3;
  /** Metres along the run. */
  distance: number;
  span: Span;
}

const RADIANS_A_CHORD = Math.PI / 8;
/** Metres within which two places count as equally near, so that the earlier wins. */
const TIE = 1e-3;

function chordsOfSpan(span: Span): Chord[] {
  const count = span.bend ? Math.ceil(span.bend.angle / RADIANS_A_CHORD) : 1;
  const step = span.length / count;
  return Array.from({ length: count }, (_, i) => {
    const [origin, end] = [stationAt(span, i * step).point, stationAt(span, (i + 1) * step).point];
    const direction = heading(origin, end);
    return { origin, direction, length: distance(origin, end), distance: span.distance + i * step, span };
  });
}

export const chordsOf = memoize((line: Centreline): Chord[] => spansOf(line).flatMap(chordsOfSpan));

function placeOn(chord: Chord, wanted: number): RunPlace {
  const along = clamp(wanted, 0, chord.length);
  return { point: pointAlong(chord, along), distance: chord.distance + along, span: chord.span };
}

/** The place on each chord that is nearest to a ray. */
export const placesNearRay = (line: Centreline, ray: Ray): RunPlace[] =>
  chordsOf(line).map((chord) => placeOn(chord, nearestAlong(chord, ray) ?? 0));

const placeNearPoint = (chord: Chord, point: Vec3): RunPlace =>
  placeOn(chord, dot(subtract(point, chord.origin), chord.direction));

export const placesNearPoint = (line: Centreline, point: Vec3): RunPlace[] =>
  chordsOf(line).map((chord) => placeNearPoint(chord, point));

/** The item with the lowest score. A later item must beat an earlier one by more than `tie`. */
export function minBy<Item>(items: readonly Item[], scoreOf: (item: Item) => number, tie = 0): Item | undefined {
  let [best, bestScore]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const score = scoreOf(item);
    if (score < bestScore - tie) [best, bestScore] = [item, score];
  }
  return best;
}

/** How far along the run each of some points lies, given that the run passes them in order. */
export function distancesAlong(line: Centreline, points: readonly Vec3[]): number[] {
  let reached = 0;
  return points.map((point) => {
    const ahead = chordsOf(line).filter((chord) => chord.distance + chord.length >= reached);
    const places = ahead.map((chord) => placeNearPoint(chord, point));
    return (reached = minBy(places, (place) => distance(place.point, point), TIE)?.distance ?? reached);
  });
}

/** The point at a fraction of a centreline's length. */
function partWayAlong(line: Centreline, share: number): Vec3 {
  const chords = chordsOf(line);
  if (chords.length === 0) return line.points[0];
  const wanted = (chords.at(-1)!.distance + chords.at(-1)!.length) * share;
  const chord = chords.findLast(({ distance }) => distance <= wanted)!;
  return placeOn(chord, wanted - chord.distance).point;
}

export const middleOfRun = (line: Centreline): Vec3 => partWayAlong(line, 0.5);

/** Sample points, shared equally among some centrelines. Ends are avoided, as they may lie in a surface. */
export const pointsOver = (lines: readonly Centreline[], count: number): Vec3[] =>
  Array.from({ length: lines.length > 0 ? count : 0 }, (_, i) => {
    const at = ((i + 0.5) * lines.length) / count;
    return partWayAlong(lines[Math.floor(at)], at % 1 || 0.5);
  });
