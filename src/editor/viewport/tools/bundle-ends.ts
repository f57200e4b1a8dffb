import { advance, cross, dot, negate, normalize, reject, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import { gapOf } from '../../../route/bundle/lanes.js';
import { newBundleName } from '../../actions/bundle-edits.js';
import type { End } from '../../actions/joints.js';
import type { LevelHit } from '../../../level/level-picker.js';
import { surfaceUnder, type Picker, type SurfacePoint } from '../picking/picker.js';
import { unitAxis } from '../../../math/ray.js';
import { minBy } from '../picking/centreline-queries.js';
import { addPipeBetween } from './new-pipe.js';

/** A surface is a floor or a ceiling if the vertical part of its normal is larger than this. */
const FLOOR_RISE = 0.7;

/** The most extra spacing that ends get for their plates, in metres. With more, the pipes would have to fan out. */
const MAX_PLATE_ROOM = 0.25;

/** The height above a floor, in metres, of the rays that look for a clear direction. */
const LOOK_HEIGHT = 1;

/** How far those rays look for a wall, in metres. */
const WALL_REACH = 30;
/** Metres by which a surface may be uneven under a row. */
const UNEVEN = 0.1;
/** A row moves away from an edge in steps of this fraction of the spacing of its ends. */
const SHIFT_STEP = 0.25;

/** The two horizontal axes of the building round a point: those of the nearest wall, or else the world's. */
function wallAxesAt(picker: Picker, origin: Vec3): Vec3[] {
  const compass = [0, 2].flatMap((axis) => [unitAxis(axis), unitAxis(axis, -1)]);
  const walls = compass.flatMap((direction) => picker.levelAlong({ origin, direction }, WALL_REACH) ?? []);
  const wall = minBy(
    walls.filter(({ normal }) => Math.abs(normal[1]) < FLOOR_RISE),
    ({ distance }) => distance,
  );
  const along = wall ? normalize(cross(UP, wall.normal)) : unitAxis(0);
  return [along, cross(along, UP)];
}

/** The horizontal axis along which a pipe gets farthest from a floor point toward a target before it hits a wall. */
function clearestAxis(picker: Picker, { point, normal = UP }: SurfacePoint, toward: Vec3): Vec3 {
  const [origin, travel] = [advance(point, normal, LOOK_HEIGHT), subtract(toward, point)];
  const ways = wallAxesAt(picker, origin).map((axis) => (dot(axis, travel) < 0 ? negate(axis) : axis));
  return minBy(ways, (direction) => {
    const wanted = dot(travel, direction);
    return -(picker.levelAlong({ origin, direction }, wanted)?.distance ?? wanted);
  })!;
}

/** The direction of the row of ends on a surface. It points to the left of a bundle that leaves for `toward`. */
function rowDirectionAt(picker: Picker, target: SurfacePoint, toward: Vec3): Vec3 {
  const { normal = UP } = target;
  if (Math.abs(normal[1]) < FLOOR_RISE) return normalize(cross(UP, normal));
  return normalize(reject(cross(UP, clearestAxis(picker, target, toward)), normal));
}

interface Row {
  count: number;
  /** The distance between neighbouring ends, and the width of each, in metres. */
  pitch: number;
  width: number;
}

/**
 * The ends of a row round a clicked point. The row moves away from an edge until every end is on the surface, and
 * turns by a quarter if the surface is too narrow for it. Returns undefined if it fits neither way.
 */
function rowOn(
  picker: Picker,
  target: SurfacePoint,
  direction: Vec3,
  { count, pitch, width }: Row,
): SurfacePoint[] | undefined {
  const { point, normal = UP } = target;
  const rowAlong = (way: Vec3, shift: number): Vec3[] =>
    Array.from({ length: count }, (_, lane) => advance(point, way, (lane - (count - 1) / 2 + shift) * pitch));
  const under = (place: Vec3): LevelHit | undefined => surfaceUnder(picker, { point: place, normal }, UNEVEN);
  // The ground grid has no edges.
  if (!under(point)) return rowAlong(direction, 0).map((place) => ({ ...target, point: place }));
  const shifts = Array.from(
    { length: count / SHIFT_STEP + 1 },
    (_, i) => (i % 2 ? 1 : -1) * Math.ceil(i / 2) * SHIFT_STEP,
  );
  for (const way of [direction, cross(normal, direction)]) {
    const fits = (place: Vec3): boolean => [-width / 2, 0, width / 2].every((rim) => under(advance(place, way, rim)));
    const shift = shifts.find((lanes) => rowAlong(way, lanes).every(fits));
    if (shift !== undefined) return rowAlong(way, shift).map((place) => ({ point: under(place)!.point, normal }));
  }
  return undefined;
}

/** The spacing of a new bundle's ends. */
function rowOf({ presets }: Project, count: number, preset: string | undefined): Row {
  const model = resolvePipe({ name: '', preset }, presets);
  const { width } = sectionOf(model);
  return { count, width, pitch: width + gapOf([model]) + Math.min(width, MAX_PLATE_ROOM) };
}

/** Whether a surface has room round a point for the ends of a new bundle. */
export const holdsBundle = (
  project: Project,
  picker: Picker,
  target: SurfacePoint,
  count: number,
  preset: string | undefined,
): boolean =>
  rowOn(picker, target, rowDirectionAt(picker, target, target.point), rowOf(project, count, preset)) !== undefined;

/** Adds a bundle whose ends stand in a row round each of two points, in the same order so that no pipes cross. */
export function addBundleBetween(
  project: Project,
  picker: Picker,
  { start, end }: Record<End, SurfacePoint>,
  count: number,
  preset: string | undefined,
): PipeSpec[] {
  const [bundle, row] = [newBundleName(project), rowOf(project, count, preset)];
  const starts = rowOn(picker, start, rowDirectionAt(picker, start, end.point), row);
  const ends = rowOn(picker, end, negate(rowDirectionAt(picker, end, start.point)), row);
  if (!starts || !ends) return [];
  return starts.map((from, lane) => addPipeBetween(project, { start: from, end: ends[lane] }, { preset, bundle }));
}
