import type { CollisionWorld } from '../../collision/collision-world.js';
import { SpatialIndex } from '../../math/spatial-index.js';
import { formatPoint, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Pipe } from '../../project/pipe.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { crossing, pipeSpansOf, sharedStretch, type PipeSpan } from '../overlaps.js';
import { errorsFirst, type Problem } from '../problem.js';
import { hasSavedRoute, routeAgainFix, type Validator } from '../validator.js';

interface Overlap {
  place: Vec3;
  /** One pipe runs along inside the other, rather than across it. */
  isInside: boolean;
}

interface Entry {
  spans: PipeSpan[];
  /** Each pair is stored with only one of its two pipes. */
  overlaps: Map<BuiltPipe, Overlap>;
}

/** The router keeps such a pipe and every solid pipe apart. */
const isKeptClear = (pipe: Pipe): boolean => !fixedPointsOf(pipe) && pipe.avoidObstacles && pipe.collision;

/** A pipe that ignores obstacles crosses others on purpose, and so do two pipes that are not solid. */
const mustNotCross = (a: Pipe, b: Pipe): boolean =>
  [a, b].every((pipe) => fixedPointsOf(pipe) && pipe.avoidObstacles) && (a.collision || b.collision);

/** The first overlap among some pairs of spans of two pipes. */
function firstOverlap(pairs: [PipeSpan, PipeSpan][], world: CollisionWorld): Overlap | undefined {
  pairs.sort(([a, b], [c, d]) => a.span.distance - c.span.distance || b.span.distance - d.span.distance);
  for (const [a, b] of pairs) {
    const place = sharedStretch(a, b);
    if (place) return { place, isInside: true };
  }
  for (const [a, b] of pairs) {
    const place = mustNotCross(a.built.pipe, b.built.pipe) && crossing(a, b, world);
    if (place) return { place, isInside: false };
  }
  return undefined;
}

function overlapsOf(spans: PipeSpan[], index: SpatialIndex<PipeSpan>, world: CollisionWorld): Entry['overlaps'] {
  const neighbours = new Map<BuiltPipe, [PipeSpan, PipeSpan][]>();
  for (const own of spans) {
    for (const other of index.search(own.bounds)) {
      if (!neighbours.has(other.built)) neighbours.set(other.built, []);
      // A pair has a fixed order, so that the result does not depend on which pipe changed last.
      neighbours.get(other.built)!.push(own.built.pipe.name < other.built.pipe.name ? [own, other] : [other, own]);
    }
  }
  const overlaps = new Map<BuiltPipe, Overlap>();
  for (const [other, pairs] of neighbours) {
    const overlap = firstOverlap(pairs, world);
    if (overlap) overlaps.set(other, overlap);
  }
  return overlaps;
}

/** The problem goes to the pipe that can be routed again, or else to the later one. */
function problemOf(earlier: Pipe, later: Pipe, { place, isInside }: Overlap): Problem {
  const [pipe, other] = hasSavedRoute(earlier) && !hasSavedRoute(later) ? [earlier, later] : [later, earlier];
  const isError = hasSavedRoute(pipe) && mustNotCross(pipe, other) && pipe.collision && other.collision;
  return {
    kind: isInside ? 'inside-pipe' : 'cuts-pipe',
    severity: isError ? 'error' : 'warning',
    pipe: pipe.name,
    message: `It ${isInside ? 'lies inside' : 'cuts'} ${JSON.stringify(other.name)} at ${formatPoint(place)}.`,
    place,
    fix: routeAgainFix(pipe),
  };
}

/** Pipes that cut or lie inside each other. Only a pipe that changed is tested against its neighbours again. */
export function pipeOverlaps(): Validator {
  const index = new SpatialIndex<PipeSpan>();
  const entries = new Map<BuiltPipe, Entry>();
  return ({ pipes, world }) => {
    const found = pipes.every(({ pipe }) => isKeptClear(pipe)) ? [] : pipes.filter(({ route }) => !route.failure);
    const order = new Map(found.map((built, i) => [built, i]));
    for (const [built, { spans }] of entries) {
      if (order.has(built)) continue;
      for (const span of spans) index.remove(span);
      entries.delete(built);
    }
    for (const built of found.filter((one) => !entries.has(one))) {
      const spans = pipeSpansOf(built);
      entries.set(built, { spans, overlaps: overlapsOf(spans, index, world) });
      for (const span of spans) index.add(span);
    }
    const pairs = found.flatMap((built, i) => {
      const { overlaps } = entries.get(built)!;
      for (const other of overlaps.keys()) if (!order.has(other)) overlaps.delete(other);
      return [...overlaps].map(([other, overlap]) => {
        const j = order.get(other)!;
        return { earlier: Math.min(i, j), later: Math.max(i, j), overlap };
      });
    });
    const problems = pairs
      .sort((a, b) => a.later - b.later || a.earlier - b.earlier)
      .map(({ earlier, later, overlap }) => problemOf(found[earlier].pipe, found[later].pipe, overlap));
    // A heap of copies would give a problem for each pair, so a pipe reports only its worst.
    const worst = new Map<string | undefined, Problem>();
    for (const problem of errorsFirst(problems)) if (!worst.has(problem.pipe)) worst.set(problem.pipe, problem);
    return [...worst.values()];
  };
}
