import type { Shape } from './kit-mesh.js';

/** A line in the XY plane. */
export type Cut = [x1: number, y1: number, x2: number, y2: number];

const RAYS = 24;
/** A section with more sides than this looks round, so it may meet its neighbour at any roll. */
const MAX_SIDES = 8;
const SAMPLES = 360;
/** The share by which a section's width must vary for it not to be round. An octagon's varies by 3%. */
const OUT_OF_ROUND = 0.018;
/** A rectangle's corners may be rounded until its diagonal is this many times its reach. An oval's is longer. */
const ROUNDED_CORNERS = 1.1;

/** Where a shape crosses the plane at `z`. */
export function cutAt({ positions, indices }: Shape, z: number): Cut[] {
  const cuts: Cut[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    let ends: number[] | undefined;
    for (let edge = 0; edge < 3; edge++) {
      const a = indices[first + edge] * 3;
      const b = indices[first + ((edge + 1) % 3)] * 3;
      if (positions[a + 2] < z === positions[b + 2] < z) continue;
      const share = (z - positions[a + 2]) / (positions[b + 2] - positions[a + 2]);
      (ends ??= []).push(
        positions[a] + share * (positions[b] - positions[a]),
        positions[a + 1] + share * (positions[b + 1] - positions[a + 1]),
      );
    }
    if (ends) cuts.push(ends as Cut);
  }
  return cuts;
}

/** The ends of the cuts that lie within `reach` of the Z axis. */
export const pointsOf = (cuts: Cut[], reach = Infinity): [number, number][] =>
  cuts
    .flatMap(([x1, y1, x2, y2]): [number, number][] => [
      [x1, y1],
      [x2, y2],
    ])
    .filter(([x, y]) => x * x + y * y <= reach * reach);

export const radiusOf = (points: [number, number][]): number =>
  Math.sqrt(points.reduce((most, [x, y]) => Math.max(most, x * x + y * y), 0));

/** For rays all round the Z axis, the distance to the farthest wall within `reach`, or 0 if there is none. */
export function wallsAround(cuts: Cut[], reach: number): number[] {
  return Array.from({ length: RAYS }, (_, ray) => {
    // The odd start keeps rays off the corners of a regular polygon.
    const angle = 0.0123 + (2 * Math.PI * ray) / RAYS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return cuts.reduce((farthest, [x1, y1, x2, y2]) => {
      const [side1, side2] = [y1 * cos - x1 * sin, y2 * cos - x2 * sin];
      if (side1 < 0 === side2 < 0) return farthest;
      const along = ((x2 * cos + y2 * sin) * side1 - (x1 * cos + y1 * sin) * side2) / (side1 - side2);
      return along <= reach ? Math.max(farthest, along) : farthest;
    }, 0);
  });
}

/** The symmetry of an outline that is not round, and the angle from +X at which it is flattest. */
export function rollOf(points: [number, number][]): { symmetry: number; angle: number } | undefined {
  const widths = Array.from({ length: SAMPLES }, (_, i) => {
    const [cos, sin] = [Math.cos((2 * Math.PI * i) / SAMPLES), Math.sin((2 * Math.PI * i) / SAMPLES)];
    let most = 0;
    for (const point of points) most = Math.max(most, point[0] * cos + point[1] * sin);
    return most;
  });
  const total = widths.reduce((sum, width) => sum + width);
  // The lowest harmonic of the outline's support function is its order of symmetry.
  for (let symmetry = 2; symmetry <= MAX_SIDES; symmetry++) {
    const [real, imaginary] = [Math.cos, Math.sin].map((wave) =>
      widths.reduce((sum, width, i) => sum - width * wave((2 * Math.PI * i * symmetry) / SAMPLES), 0),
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
    const [a, b, c] = [indices[first] * 3, indices[first + 1] * 3, indices[first + 2] * 3];
    const ofA = p[b] * p[c + 1] - p[c] * p[b + 1];
    const ofB = p[c] * p[a + 1] - p[a] * p[c + 1];
    const ofC = p[a] * p[b + 1] - p[b] * p[a + 1];
    const area = ofA + ofB + ofC;
    if (area !== 0 && Math.min(ofA / area, ofB / area, ofC / area) > -1e-3)
      top = Math.max(top, (ofA * p[a + 2] + ofB * p[b + 2] + ofC * p[c + 2]) / area);
  }
  return top;
}
