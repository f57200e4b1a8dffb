import { advance, cross, negate, normalize, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import { gapOf } from '../../../route/bundle/lanes.js';
import { newBundleName } from '../../actions/bundle-edits.js';
import type { End } from '../../actions/joints.js';
import type { Spot } from '../picking/picker.js';
import { mainAxisOf, unitAxis } from '../picking/ray.js';
import { addPipeBetween } from './tips.js';

/** Of a normal's length: with more of it upright, a surface is a floor or a ceiling. */
const FLOOR_RISE = 0.7;

/** The way along a surface in which ends stand in a row. `onward` is the way that they would leave it if it is a wall. */
function rowOn(normal: Vec3 | undefined, onward: Vec3 | undefined, travel: Vec3): Vec3 {
  const axis = mainAxisOf([travel[0] || Number.MIN_VALUE, 0, travel[2]]);
  const side = cross(UP, unitAxis(axis, travel[axis] < 0 ? -1 : 1));
  if (!normal || !onward) return side;
  return normalize(Math.abs(normal[1]) < FLOOR_RISE ? cross(UP, onward) : cross(normal, cross(side, normal)));
}

/** Adds a bundle whose ends stand in a row round each of two spots, in the same order so that no pipes cross. */
export function addBundleBetween(
  project: Project,
  { start, end }: Record<End, Spot>,
  count: number,
  preset: string | undefined,
): PipeSpec[] {
  const bundle = newBundleName(project);
  const model = resolvePipe({ name: bundle, preset }, project.presets);
  // As far apart as the lanes, so that the pipes need not fan out.
  const pitch = sectionOf(model).width + gapOf([model]);
  const travel = subtract(end.point, start.point);
  const rows = [rowOn(start.normal, start.normal, travel), rowOn(end.normal, end.normal && negate(end.normal), travel)];
  return Array.from({ length: count }, (_, lane) => {
    const [from, to] = [start, end].map((spot, i) => ({
      ...spot,
      point: advance(spot.point, rows[i], (lane - (count - 1) / 2) * pitch),
    }));
    return addPipeBetween(project, { start: from, end: to }, { preset, bundle });
  });
}
