import { advance, cross, dot, negate, normalize, reject, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import { gapOf } from '../../../route/bundle/lanes.js';
import { newBundleName } from '../../actions/bundle-edits.js';
import type { End } from '../../actions/joints.js';
import type { Picker, Spot } from '../picking/picker.js';
import { unitAxis } from '../picking/ray.js';
import { least } from '../picking/run.js';
import { addPipeBetween } from './tips.js';

/** Of a normal's length: with more of it upright, a surface is a floor or a ceiling. */
const FLOOR_RISE = 0.7;

/** Metres that ends stand apart for their plates, beyond the lanes' gap. So close a row need not fan out. */
const MAX_PLATE_ROOM = 0.25;

/** Metres off a floor at which the way ahead is looked at. */
const LOOK_HEIGHT = 1;

/** The level axis along which a run gets farthest toward somewhere, from a spot on a floor, before it meets the level. */
function openWay(picker: Picker, { point, normal = UP }: Spot, toward: Vec3): Vec3 {
  const [origin, travel] = [advance(point, normal, LOOK_HEIGHT), subtract(toward, point)];
  const ways = [0, 2].map((axis) => unitAxis(axis, travel[axis] < 0 ? -1 : 1));
  return least(ways, (direction) => {
    const wanted = dot(travel, direction);
    return -(picker.levelAlong({ origin, direction }, wanted)?.distance ?? wanted);
  })!;
}

/** The way along a surface in which ends stand in a row: to the left, for a run that leaves toward somewhere. */
function rowAt(picker: Picker, spot: Spot, toward: Vec3): Vec3 {
  const { normal = UP } = spot;
  if (Math.abs(normal[1]) < FLOOR_RISE) return normalize(cross(UP, normal));
  return normalize(reject(cross(UP, openWay(picker, spot, toward)), normal));
}

/** Adds a bundle whose ends stand in a row round each of two spots, in the same order so that no pipes cross. */
export function addBundleBetween(
  project: Project,
  picker: Picker,
  { start, end }: Record<End, Spot>,
  count: number,
  preset: string | undefined,
): PipeSpec[] {
  const bundle = newBundleName(project);
  const model = resolvePipe({ name: bundle, preset }, project.presets);
  const { width } = sectionOf(model);
  const pitch = width + gapOf([model]) + Math.min(width, MAX_PLATE_ROOM);
  const rows = [rowAt(picker, start, end.point), negate(rowAt(picker, end, start.point))];
  return Array.from({ length: count }, (_, lane) => {
    const [from, to] = [start, end].map((spot, i) => ({
      ...spot,
      point: advance(spot.point, rows[i], (lane - (count - 1) / 2) * pitch),
    }));
    return addPipeBetween(project, { start: from, end: to }, { preset, bundle });
  });
}
