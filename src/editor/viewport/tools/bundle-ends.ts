import { advance, cross, dot, negate, normalize, reject, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import { gapOf } from '../../../route/bundle/lanes.js';
import { newBundleName } from '../../actions/bundle-edits.js';
import type { End } from '../../actions/joints.js';
import type { Picker, SurfacePoint } from '../picking/picker.js';
import { unitAxis } from '../picking/ray.js';
import { minBy } from '../picking/centreline-queries.js';
import { addPipeBetween } from './new-pipe.js';

/** A surface is a floor or a ceiling if the vertical part of its normal is larger than this. */
const FLOOR_RISE = 0.7;

/** The most extra spacing that ends get for their plates, in metres. With more, the pipes would have to fan out. */
const MAX_PLATE_ROOM = 0.25;

/** The height above a floor, in metres, of the rays that look for a clear direction. */
const LOOK_HEIGHT = 1;

/** The horizontal axis along which a pipe gets farthest from a floor point toward a target before it hits a wall. */
function clearestAxis(picker: Picker, { point, normal = UP }: SurfacePoint, toward: Vec3): Vec3 {
  const [origin, travel] = [advance(point, normal, LOOK_HEIGHT), subtract(toward, point)];
  const ways = [0, 2].map((axis) => unitAxis(axis, travel[axis] < 0 ? -1 : 1));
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

/** Adds a bundle whose ends stand in a row round each of two points, in the same order so that no pipes cross. */
export function addBundleBetween(
  project: Project,
  picker: Picker,
  { start, end }: Record<End, SurfacePoint>,
  count: number,
  preset: string | undefined,
): PipeSpec[] {
  const bundle = newBundleName(project);
  const model = resolvePipe({ name: bundle, preset }, project.presets);
  const { width } = sectionOf(model);
  const pitch = width + gapOf([model]) + Math.min(width, MAX_PLATE_ROOM);
  const rows = [rowDirectionAt(picker, start, end.point), negate(rowDirectionAt(picker, end, start.point))];
  return Array.from({ length: count }, (_, lane) => {
    const [from, to] = [start, end].map((target, i) => ({
      ...target,
      point: advance(target.point, rows[i], (lane - (count - 1) / 2) * pitch),
    }));
    return addPipeBetween(project, { start: from, end: to }, { preset, bundle });
  });
}
