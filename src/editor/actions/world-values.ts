import { dequal } from 'dequal';
import { invert, transformDirection, transformPoint, type Matrix } from '../../math/matrix.js';
import { distance, tidy, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { AXIS_DIRECTIONS, directionVector, type Direction } from '../../project/setting.js';

type Space = Pick<PipeSpec, 'position' | 'rotation'>;
type Mapping = (matrix: Matrix, value: never) => unknown;

const SAME_VECTOR = 1e-3;

const mapPoint = (matrix: Matrix, point: Vec3): Vec3 => tidy(transformPoint(matrix, point));
const mapPoints = (matrix: Matrix, points: Vec3[]): Vec3[] => points.map((point) => mapPoint(matrix, point));

/** An axis stays an axis where it can, and a vector stays a vector, so that its fields do not vanish as they are typed in. */
function mapDirection(matrix: Matrix, direction: Direction): Direction {
  if (direction === 'any') return direction;
  const vector = tidy(transformDirection(matrix, directionVector(direction)));
  const axis = AXIS_DIRECTIONS.find((name) => distance(directionVector(name), vector) < SAME_VECTOR);
  return (typeof direction === 'string' && axis) || vector;
}

/** The settings that are saved in a pipe's own space. */
const MAPPINGS: Partial<Record<string, Mapping>> = {
  start: mapPoint,
  end: mapPoint,
  via: mapPoints,
  path: mapPoints,
  startDir: mapDirection,
  endDir: mapDirection,
};

const hasOwnSpace = ({ position, rotation }: Space): boolean => [position, rotation].some((one) => one?.some(Boolean));

/** A setting's value as the user sees it in the world. */
export const worldValue = (space: Space, key: string, own: unknown): unknown =>
  hasOwnSpace(space) ? (MAPPINGS[key]?.(pipeToWorld(space), own as never) ?? own) : own;

/** Changes a setting by its value in the world. A point that did not change keeps its numbers, with no rounding. */
export function updateInWorld(space: Space, key: string, own: unknown, update: (old: unknown) => unknown): unknown {
  const mapping = MAPPINGS[key];
  if (!mapping || !hasOwnSpace(space)) return update(own);
  const [before, toOwn] = [worldValue(space, key, own), invert(pipeToWorld(space))];
  const after = update(before);
  if (mapping !== mapPoints) return dequal(before, after) ? own : mapping(toOwn, after as never);
  const known = new Map((before as Vec3[]).map((point, index) => [point, (own as Vec3[])[index]]));
  return (after as Vec3[]).map((point) => known.get(point) ?? mapPoint(toOwn, point));
}
