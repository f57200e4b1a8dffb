import type { SurfaceHit } from '../../collision/layer.js';
import { includeAround } from '../../math/bounds.js';
import { advance, cross, dot, length, negate, normalize, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { DIRECTIONS } from '../search/headings.js';

/** Square metres. A smaller triangle is trim or clutter, and gives a run no direction. */
const MIN_AREA = 0.25;
/** The sine of the angle within which a surface counts as lying on the pipe's axes. */
const ON_AXES = 0.046;
/** The sines of the gentlest and the steepest slope that is followed as a ramp. */
const RAMP = { min: 0.08, max: 0.77 };
/** The cosine within which a run goes straight up a ramp. */
const UP_THE_RAMP = 0.985;
/** Metres from a run within which it follows a surface. */
export const FOLLOW_REACH = 3.5;

/** Metres by which Havok may misplace a surface. */
const ROUNDING = 0.01;
const LEVEL_AXES = DIRECTIONS.filter(([, y]) => y === 0);

/** Where a ray meets the level, and the normal there in the pipe's space. */
interface Surface {
  hit: SurfaceHit;
  normal: Vec3;
}

/** The area of the larger of the triangles that a hit may lie on. */
export const areaOf = ({ patch }: SurfaceHit): number =>
  patch.reduce((most, { 0: a, 1: b, 2: c }) => Math.max(most, length(cross(subtract(b, a), subtract(c, a))) / 2), 0);

export const inPlan = ([x, , z]: Vec3): Vec3 => [x, 0, z];

/** The first surface that a ray in the pipe's space meets, with its normal in that space. Keep-out boxes are no surfaces. */
export function surfaceAlong(context: RouteContext, point: Vec3, direction: Vec3, reach: number): Surface | undefined {
  const from = context.toWorld(point);
  const to = context.toWorld(advance(point, direction, reach));
  const solid = (context.surfaces ?? context.level).ray(from, to);
  const hit = context.walls.ray(from, solid?.point ?? to) ?? solid;
  // Nothing behind the surface can change the answer.
  includeAround(context.obstacles.footprint, from, hit?.point ?? to, hit ? ROUNDING : 0);
  return hit && { hit, normal: context.directionToLocal(hit.front) };
}

/** The normal of a surface, if it is sizeable and lies off the pipe's axes. */
function skewNormalOf(surface: Surface | undefined): Vec3 | undefined {
  if (!surface) return undefined;
  const { normal } = surface;
  const leansOn = (axis: number): number => Number(Math.abs(normal[axis]) > ON_AXES);
  return leansOn(0) + leansOn(1) + leansOn(2) > 1 && areaOf(surface.hit) > MIN_AREA ? normal : undefined;
}

export const skewNormalAlong = (context: RouteContext, point: Vec3, direction: Vec3, reach: number): Vec3 | undefined =>
  skewNormalOf(surfaceAlong(context, point, direction, reach));

/** The directions, off the pipe's axes, in which the walls and ramps round a point run. Each stands for both its senses. */
export function skewDirectionsAt(context: RouteContext, point: Vec3): Vec3[] {
  const directions: Vec3[] = [];
  const keep = (direction: Vec3): void => {
    if (directions.every((known) => Math.abs(dot(known, direction)) < 0.99999)) directions.push(direction);
  };
  for (const axis of LEVEL_AXES) {
    const normal = skewNormalAlong(context, point, axis, FOLLOW_REACH);
    if (!normal || Math.abs(normal[1]) > RAMP.max) continue;
    const across = normalize(inPlan(normal));
    if (Math.min(Math.abs(across[0]), Math.abs(across[2])) < ON_AXES) continue;
    keep(cross(UP, across));
    // A PipeWall is crossed along its normal.
    if (!context.walls.isEmpty) keep(across);
  }
  if (context.pipe.slope > 0) return directions;
  const ramp = skewNormalOf(
    surfaceAlong(context, point, UP, FOLLOW_REACH) ?? surfaceAlong(context, point, negate(UP), FOLLOW_REACH),
  );
  const steepness = ramp ? length(inPlan(ramp)) : 0;
  if (!ramp || steepness < RAMP.min || steepness > RAMP.max) return directions;
  for (const level of [DIRECTIONS[0], DIRECTIONS[4], ...directions]) {
    const rise = -dot(level, ramp) / ramp[1];
    if (Math.abs(dot(level, ramp)) > UP_THE_RAMP * steepness) keep(normalize([level[0], rise, level[2]]));
  }
  return directions;
}
