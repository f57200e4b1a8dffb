import { invert, transformDirection } from '../../../math/matrix.js';
import { angleBetween, heading, normalize, tidy, type Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { pipeToWorld, type PipeSpec } from '../../../project/pipe.js';
import { AXIS_DIRECTIONS, directionVector, type Direction } from '../../../project/setting.js';
import type { End } from '../../actions/joints.js';

type Space = Pick<PipeSpec, 'position' | 'rotation'>;

/** A surface this many radians off an axis counts as square to it, since few floors are quite flat. */
const NEARLY_SQUARE = 0.06;

/** Sets an end's direction from a world vector, as an axis name where possible. With no vector, the end is free. */
export function faceEnd(pipe: Space & Pick<PipeSpec, 'startDir' | 'endDir'>, end: End, world: Vec3 | undefined): void {
  if (!world) return void delete pipe[`${end}Dir`];
  const own = transformDirection(invert(pipeToWorld(pipe)), world);
  pipe[`${end}Dir`] =
    AXIS_DIRECTIONS.find((name) => angleBetween(directionVector(name), own) < NEARLY_SQUARE) ?? tidy(own);
}

/** The way that an end is set to face, in the world. */
export function facingOf(pipe: PipeSpec, end: End): Vec3 | undefined {
  const direction: Direction = pipe[`${end}Dir`] ?? 'any';
  return direction === 'any' ? undefined : transformDirection(pipeToWorld(pipe), normalize(directionVector(direction)));
}

/** The way that an end faces as it was routed. */
export function routedFacingOf({ route }: BuiltPipe, end: End): Vec3 | undefined {
  const { points } = route.centreline;
  if (points.length < 2) return undefined;
  return end === 'start' ? heading(points[0], points[1]) : heading(points.at(-1)!, points.at(-2)!);
}
