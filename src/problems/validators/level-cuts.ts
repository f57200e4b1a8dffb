import type { CollisionWorld } from '../../collision/collision-world.js';
import { NO_HIT } from '../../collision/havok.js';
import type { Solid } from '../../collision/solid.js';
import type { CollisionLayer } from '../../collision/layer.js';
import type { LevelMesh } from '../../level/level.js';
import { meshBounds } from '../../level/mesh-bounds.js';
import { boundsOfPoints, emptyBounds, expand, include, intersects, type Bounds } from '../../math/bounds.js';
import { nearestOnSegment } from '../../math/segments.js';
import { angleBetween, distance, formatPoint, heading, lerp, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { sectionOf } from '../../project/section.js';
import type { Centreline } from '../../route/centreline.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { pointAt, spansOf, type Span } from '../../route/spans.js';
import { innerSolids } from '../inner-solids.js';
import type { Problem } from '../problem.js';
import { hasSavedRoute, routeAgainFix, type Validator } from '../validator.js';

/** Metres at an open end that may lie in the level. An end that leaves its surface at a slant is buried deeper. */
function buriedLength(size: number, end: Vec3, next: Vec3, surface?: Vec3): number {
  return size * (1 + (surface ? Math.tan(angleBetween(surface, heading(end, next))) : 0));
}

/** The stretches of a span, in metres along it, that lie outside the walls that it crosses through a sleeve. */
function outsideSleeves(span: Span, { crossings }: Centreline, size: number): [number, number][] {
  const last = pointAt(span, span.length);
  const isOnSpan = (point: Vec3): boolean => distance(nearestOnSegment(span.point, last, point), point) < size / 2;
  const sleeves = span.bend ? [] : crossings.filter(({ entry }) => isOnSpan(entry));
  // At the sharpest angle that gets a sleeve, the pipe's side is in the wall a little over half its size from the face.
  const margin = 0.55 * size;
  const starts = [0, ...sleeves.map(({ exit }) => distance(span.point, exit) + margin)];
  const ends = [...sleeves.map(({ entry }) => distance(span.point, entry) - margin), span.length];
  return starts.map((start, i) => [start, ends[i]]);
}

/** The first place where a pipe's run enters a mesh of the layer. */
function firstCut(
  layer: CollisionLayer,
  { pipe, route: { centreline } }: BuiltPipe,
  hasSleeves = false,
): Vec3 | undefined {
  if (layer.isEmpty) return undefined;
  const { points, closed, startSurface, endSurface } = centreline;
  const [section, spans] = [sectionOf(pipe), spansOf(centreline)];
  const size = Math.max(section.width, section.height);
  const length = spans.reduce((total, span) => total + span.length, 0);
  const first = closed ? 0 : buriedLength(size, points[0], points[1], startSurface);
  const last = length - (closed ? 0 : buriedLength(size, points.at(-1)!, points.at(-2)!, endSurface));
  const solidsOf = (span: Span): Solid[] =>
    (hasSleeves ? outsideSleeves(span, centreline, size) : [[0, span.length]]).flatMap(([start, end]) =>
      innerSolids(span, section, Math.max(start, first - span.distance), Math.min(end, last - span.distance)),
    );
  for (const solid of spans.flatMap(solidsOf)) {
    const fraction = layer.hit(solid);
    if (fraction !== NO_HIT) return lerp(solid.from, solid.to, fraction);
  }
  return undefined;
}

function check(built: BuiltPipe, world: CollisionWorld): Problem[] {
  const { pipe } = built;
  const report = (kind: string, severity: Problem['severity'], place: Vec3, what: string): Problem[] => [
    { kind, severity, pipe: pipe.name, message: `${what} at ${formatPoint(place)}.`, place, fix: routeAgainFix(pipe) },
  ];
  const [obstacles, withoutKeepOuts] = [world.obstacles(pipe.obstacleTypes), world.surfaces(pipe.obstacleTypes)];
  const cut = firstCut(withoutKeepOuts ?? obstacles, built);
  // A path may run underground on purpose.
  if (cut) return report('cuts-level', hasSavedRoute(pipe) ? 'error' : 'warning', cut, 'It cuts the level');
  const bareCrossing = firstCut(world.walls(pipe.obstacleTypes), built, true);
  if (bareCrossing) return report('no-sleeve', 'warning', bareCrossing, 'It has no sleeve where it enters a PipeWall');
  const trespass = withoutKeepOuts && firstCut(obstacles, built);
  return trespass ? report('in-keep-out', 'warning', trespass, 'It enters a keep-out box') : [];
}

/** The bounds of all meshes that are in only one of the lists. */
function changedRegion(before: readonly LevelMesh[], after: readonly LevelMesh[]): Bounds {
  const region = emptyBounds();
  if (before === after) return region;
  const gone = new Set(before);
  for (const mesh of after) if (!gone.delete(mesh)) include(region, meshBounds(mesh));
  for (const mesh of gone) include(region, meshBounds(mesh));
  return region;
}

/** Locked, baked and path pipes that run into the level. The router keeps all other pipes clear of it. */
export function levelCuts(): Validator {
  let known = new Map<BuiltPipe, { bounds: Bounds; problems: Problem[] }>();
  let knownMeshes: readonly LevelMesh[] = [];
  return ({ pipes, meshes, world }) => {
    const fixed = pipes.filter(({ pipe, route }) => fixedPointsOf(pipe) && pipe.avoidObstacles && !route.failure);
    const changed = known.size > 0 ? changedRegion(knownMeshes, meshes) : emptyBounds();
    const results = fixed.map((built) => {
      const last = known.get(built);
      if (last && !intersects(last.bounds, changed)) return [built, last] as const;
      const { width, height } = sectionOf(built.pipe);
      const bounds = expand(boundsOfPoints(built.route.centreline.points), width + height);
      return [built, { bounds, problems: check(built, world) }] as const;
    });
    [known, knownMeshes] = [new Map(results), meshes];
    return results.flatMap(([, { problems }]) => problems);
  };
}
