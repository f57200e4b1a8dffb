import { formatPoint, type Vec3 } from '../math/vec3.js';
import type { FailureCause, RouteFailure } from './route.js';
import type { Site } from './site.js';

/** A failure with its sentence for the user. */
export interface Refusal extends RouteFailure {
  message: string;
}

/** `describe` is given the place as text. */
export function refuse(site: Site, cause: FailureCause, place: Vec3, describe: (at: string) => string): Refusal {
  const worldPlace = site.toWorld(place);
  return { cause, place: worldPlace, message: describe(formatPoint(worldPlace)) };
}

export const isRefusal = (value: object): value is Refusal => 'cause' in value;

export const metres = (length: number): string => `${Number(length.toFixed(3))} m`;
