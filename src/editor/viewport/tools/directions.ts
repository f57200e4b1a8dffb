import { invert, transformDirection } from '../../../math/matrix.js';
import { angleBetween, heading, normalize, type Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { pipeToWorld, type PipeSpec } from '../../../project/pipe.js';
import { AXIS_DIRECTIONS, type Direction } from '../../../project/setting.js';
import type { End } from '../../actions/joints.js';
import { tidy } from '../../actions/pipe-edits.js';
import { unitAxis } from '../picking/ray.js';

type Space = Pick<PipeSpec, 'position' | 'rotation'>;

/** A surface this many radians off an axis counts as square to it, since few floors are quite flat. */
const NEARLY_SQUARE = 0.06;

const vectorOfAxis = (name: (typeof AXIS_DIRECTIONS)[number]): Vec3 =>
  unitAxis('xyz'.indexOf(name[1]), name[0] === '+' ? 1 : -1);

/** Points an end along a unit vector of the world: by an axis's name if it can, else by a vector. Without one, it is free. */
export function faceEnd(pipe: Space & Pick<PipeSpec, 'startDir' | 'endDir'>, end: End, world: Vec3 | undefined): void {
  if (!world) return void delete pipe[`${end}Dir`];
  const own = transformDirection(invert(pipeToWorld(pipe)), world);
  pipe[`${end}Dir`] =
    AXIS_DIRECTIONS.find((name) => angleBetween(vectorOfAxis(name), own) < NEARLY_SQUARE) ?? tidy(own);
}

/** The way that an end is set to face, in the world. */
export function facingOf(pipe: PipeSpec, end: End): Vec3 | undefined {
  const direction: Direction = pipe[`${end}Dir`] ?? 'any';
  if (direction === 'any') return undefined;
  return transformDirection(
    pipeToWorld(pipe),
    Array.isArray(direction) ? normalize(direction) : vectorOfAxis(direction),
  );
}

/** The way that an end faces as it was routed. */
export function routedFacingOf({ route }: BuiltPipe, end: End): Vec3 | undefined {
  const { points } = route.centreline;
  if (points.length < 2) return undefined;
  return end === 'start' ? heading(points[0], points[1]) : heading(points.at(-1)!, points.at(-2)!);
}
