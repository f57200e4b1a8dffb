// An item's turn is in degrees round the pipe, right-handed about the flow.
import { transformDirection } from '../../math/matrix.js';
import { cross, dot, normalize, reject, rotateAbout, uprightTo, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';

type PipeSpace = Pick<PipeSpec, 'position' | 'rotation'>;

const RADIANS = Math.PI / 180;
/** Degrees between the turns that are tried where the one asked for has no room. */
const STEP = 15;

/** Where a turn of 0 points: up. A vertical straight has no top, so it takes an axis that no re-route can change. */
export function zeroTurnOf(pipe: PipeSpace, forward: Vec3): Vec3 {
  if (Math.abs(forward[1]) <= 0.9999) return uprightTo(forward);
  const x = transformDirection(pipeToWorld(pipe), [1, 0, 0]);
  return Math.abs(x[1]) > 0.9 ? uprightTo(forward) : normalize(reject(x, forward));
}

export const directionOfTurn = (pipe: PipeSpace, forward: Vec3, turn: number): Vec3 =>
  rotateAbout(zeroTurnOf(pipe, forward), forward, turn * RADIANS);

/** The same turn, from over -180 to 180, to a tenth of a degree. */
export const tidyTurn = (turn: number): number => 180 - ((((1800 - Math.round(turn * 10)) % 3600) + 3600) % 3600) / 10;

export function turnOf(pipe: PipeSpace, forward: Vec3, direction: Vec3): number {
  const zero = zeroTurnOf(pipe, forward);
  return tidyTurn(Math.atan2(dot(cross(zero, direction), forward), dot(zero, direction)) / RADIANS);
}

/** The direction of a turn, and then those of whole steps, nearest first. */
export function directionsNear(pipe: PipeSpace, forward: Vec3, turn: number): Vec3[] {
  const away = (other: number): number => Math.abs(tidyTurn(other - turn));
  const steps = Array.from({ length: 360 / STEP }, (_, i) => i * STEP).filter((step) => away(step) > 0);
  return [turn, ...steps.sort((a, b) => away(a) - away(b))].map((one) => directionOfTurn(pipe, forward, one));
}

/** Some directions, with the nearest to `toward` first. */
export const nearestFirst = (directions: Vec3[], toward: Vec3): Vec3[] =>
  directions.toSorted((a, b) => dot(b, toward) - dot(a, toward));
