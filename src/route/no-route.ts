import { formatPoint, type Vec3 } from '../math/vec3.js';
import type { FailureCause, RouteFailure } from './route.js';
import type { RouteContext } from './context.js';

/** A failure with its sentence for the user. */
export interface NoRoute extends RouteFailure {
  message: string;
}

/** `describe` is given the place as text. */
export function noRoute(
  context: RouteContext,
  cause: FailureCause,
  place: Vec3,
  describe: (at: string) => string,
): NoRoute {
  const worldPlace = context.toWorld(place);
  return { cause, place: worldPlace, message: describe(formatPoint(worldPlace)) };
}

export const isNoRoute = (value: object): value is NoRoute => 'cause' in value;

export const metres = (length: number): string => `${Number(length.toFixed(3))} m`;
