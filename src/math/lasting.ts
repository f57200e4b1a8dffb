// Copies for results that are kept. V8 learns that all that is made here lasts, and makes it among its old objects.
// What a shared helper makes is young, and an old object that held it keeps it alive, to be copied by two scavenges.
import type { Bounds } from './bounds.js';
import type { Vec3 } from './vec3.js';

export const lastingPoint = (point: Vec3): Vec3 => [point[0], point[1], point[2]];

export const lastingBounds = ({ min, max }: Bounds): Bounds => ({ min: lastingPoint(min), max: lastingPoint(max) });
