import { invert, transformDirection, transformPoint } from '../../math/matrix.js';
import { angleBetween, normalize, tidy, type Vec3 } from '../../math/vec3.js';
import type { End } from '../../project/end-anchor.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { AXIS_DIRECTIONS, directionVector, type Direction } from '../../project/setting.js';

/** An end in the world. One that may face any way has no normal. */
export interface EndPlace {
  point: Vec3;
  normal?: Vec3;
}

type Space = Pick<PipeSpec, 'position' | 'rotation'>;

/** Metres within which an end is on a surface or a socket, and is left where it is. */
export const HELD_WITHIN = 0.005;

/** A surface this many radians off an axis counts as square to it, since few floors are quite flat. */
const NEARLY_SQUARE = 0.06;
/** Radians within which an end faces as its holder does. It allows for a direction that was made square. */
export const SAME_FACING = 0.07;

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

export const toPipeSpace = (pipe: Space, world: Vec3): Vec3 => tidy(transformPoint(invert(pipeToWorld(pipe)), world));

/** Where a pipe says that an end is. An end that is given only by what it is fixed to has no place of its own. */
export const placeOfEnd = (pipe: PipeSpec, end: End): EndPlace | undefined =>
  pipe[end] && { point: transformPoint(pipeToWorld(pipe), pipe[end]), normal: facingOf(pipe, end) };

/** The settings that put an end of a pipe at a place. */
export function settingsOfEnd(pipe: Space, end: End, { point, normal }: EndPlace): Partial<PipeSpec> {
  const moved = { position: pipe.position, rotation: pipe.rotation } as PipeSpec;
  faceEnd(moved, end, normal);
  return { [end]: toPipeSpace(pipe, point), ...(normal && { [`${end}Dir`]: moved[`${end}Dir`] }) };
}
