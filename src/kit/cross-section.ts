import type { Shape } from './kit-mesh.js';

/** A line in the XY plane. */
export type Cut = [x1: number, y1: number, x2: number, y2: number];

const RAYS = 24;
/** The odd start keeps rays off the corners of a regular polygon. */
const [RAY_COSINES, RAY_SINES] = [Math.cos, Math.sin].map((wave) =>
  Float64Array.from({ length: RAYS }, (_, ray) => wave(0.0123 + (2 * Math.PI * ray) / RAYS)),
);
/** A section with more sides than this looks round, so it may meet its neighbour at any roll. */
const MAX_SIDES = 8;
const SAMPLES = 360;
const [COSINES, SINES] = [Math.cos, Math.sin].map((wave) =>
  Float64Array.from({ length: SAMPLES }, (_, i) => wave((2 * Math.PI * i) / SAMPLES)),
);
/** The share by which a section's width must vary for it not to be round. An octagon's varies by 3%. */
const OUT_OF_ROUND = 0.018;
/** A rectangle's corners may be rounded until its diagonal is this many times its reach. An oval's is longer. */
const ROUNDED_CORNERS = 1.1;

/** The triangles that reach between two heights, so that several cuts there need not look at the rest. */
export function layerOf({ positions, indices }: Shape, from: number, to: number): Shape {
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const a = positions[indices[first] * 3 + 2];
    const b = positions[indices[first + 1] * 3 + 2];
    const c = positions[indices[first + 2] * 3 + 2];
    if ((a < from && b < from && c < from) || (a > to && b > to && c > to)) continue;
    for (let corner = 0; corner < 3; corner++) kept[count++] = indices[first + corner];
  }
  return { positions, indices: kept.subarray(0, count) };
}

/** Where a shape crosses the plane at `z`. */
export function cutAt({ positions, indices }: Shape, z: number): Cut[] {
  const cuts: Cut[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const isBelow = positions[indices[first] * 3 + 2] < z;
    if (positions[indices[first + 1] * 3 + 2] < z === isBelow && positions[indices[first + 2] * 3 + 2] < z === isBelow)
      continue;
    const ends: number[] = [];
    for (let edge = 0; edge < 3; edge++) {
      const a = indices[first + edge] * 3;
      const b = indices[first + ((edge + 1) % 3)] * 3;
      if (positions[a + 2] < z === positions[b + 2] < z) continue;
      const share = (z - positions[a + 2]) / (positions[b + 2] - positions[a + 2]);
      ends.push(
        positions[a] + share * (positions[b] - positions[a]),
        positions[a + 1] + share * (positions[b + 1] - positions[a + 1]),
      );
    }
    cuts.push(ends as Cut);
  }
  return cuts;
}

/** The ends of the cuts that lie within `reach` of the Z axis. */
export function pointsOf(cuts: Cut[], reach = Infinity): [number, number][] {
  const points: [number, number][] = [];
  for (const cut of cuts) {
    for (let at = 0; at < 4; at += 2)
      if (cut[at] ** 2 + cut[at + 1] ** 2 <= reach ** 2) points.push([cut[at], cut[at + 1]]);
  }
  return points;
}

export const radiusOf = (points: [number, number][]): number =>
  Math.sqrt(points.reduce((most, point) => Math.max(most, point[0] ** 2 + point[1] ** 2), 0));

/** For rays all round the Z axis, the distance to the farthest wall within `reach`, or 0 if there is none. */
export function wallsAround(cuts: Cut[], reach: number): number[] {
  const walls = new Array<number>(RAYS).fill(0);
  for (const cut of cuts) {
    for (let ray = 0; ray < RAYS; ray++) {
      const cos = RAY_COSINES[ray];
      const sin = RAY_SINES[ray];
      const side1 = cut[1] * cos - cut[0] * sin;
      const side2 = cut[3] * cos - cut[2] * sin;
      if (side1 < 0 === side2 < 0) continue;
      const along = ((cut[2] * cos + cut[3] * sin) * side1 - (cut[0] * cos + cut[1] * sin) * side2) / (side1 - side2);
      if (along <= reach && along > walls[ray]) walls[ray] = along;
    }
  }
  return walls;
}

/** The symmetry of an outline that is not round, and the angle from +X at which it is flattest. */
export function rollOf(points: [number, number][]): { symmetry: number; angle: number } | undefined {
  const widths = new Float64Array(SAMPLES);
  for (const [x, y] of points) {
    for (let i = 0; i < SAMPLES; i++) widths[i] = Math.max(widths[i], x * COSINES[i] + y * SINES[i]);
  }
  const total = widths.reduce((sum, width) => sum + width);
  // The lowest harmonic of the outline's support function is its order of symmetry.
  for (let symmetry = 2; symmetry <= MAX_SIDES; symmetry++) {
    const [real, imaginary] = [COSINES, SINES].map((wave) =>
      widths.reduce((sum, width, i) => sum - width * wave[(i * symmetry) % SAMPLES], 0),
    );
    if ((2 * Math.hypot(real, imaginary)) / total > OUT_OF_ROUND)
      return { symmetry, angle: Math.atan2(imaginary, real) / symmetry };
  }
  return undefined;
}

/** The longer and the shorter side of an outline over its diagonal, if it is a rectangle with a flat at `angle`. */
export function sidesOf(points: [number, number][], angle: number): [number, number] | undefined {
  const radius = radiusOf(points);
  const [shorter, longer] = [angle, angle + Math.PI / 2]
    .map((way) => points.reduce((most, [x, y]) => Math.max(most, x * Math.cos(way) + y * Math.sin(way)), 0) / radius)
    .sort((a, b) => a - b);
  return Math.hypot(longer, shorter) < ROUNDED_CORNERS ? [longer, shorter] : undefined;
}

/** The highest Z at which the Z axis meets a shape. */
export function topOnAxis({ positions: p, indices }: Shape): number {
  let top = -Infinity;
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first] * 3;
    const b = indices[first + 1] * 3;
    const c = indices[first + 2] * 3;
    const ofA = p[b] * p[c + 1] - p[c] * p[b + 1];
    const ofB = p[c] * p[a + 1] - p[a] * p[c + 1];
    const ofC = p[a] * p[b + 1] - p[b] * p[a + 1];
    const area = ofA + ofB + ofC;
    if (area !== 0 && Math.min(ofA / area, ofB / area, ofC / area) > -1e-3)
      top = Math.max(top, (ofA * p[a + 2] + ofB * p[b + 2] + ofC * p[c + 2]) / area);
  }
  return top;
}
