import { isRoundProfile, profileOutline, type ProfileName } from '../parts/profiles.js';

/** A profile at its true size, in flat arrays for sweeping. */
export interface CrossSection {
  count: number;
  /** The X and Y of each point, and of its unit normal. */
  points: Float64Array;
  normals2d: Float64Array;
  /** 0 to 1 round the section. */
  around: Float32Array;
  /** The first point of each edge that gets a quad. A hard edge is two coincident points, with no quad between. */
  faces: Int32Array;
  /** Metres from the axis to the farthest point. */
  reach: number;
  /** The smallest roll, in radians, that maps a round section onto itself. */
  symmetry?: number;
}

export function crossSectionOf(profile: ProfileName, width: number, height: number, sides: number): CrossSection {
  const unit = profileOutline(profile, sides);
  const points = unit.map(({ x, y }) => [x * width, y * height]);
  const normals2d = unit.flatMap(({ nx, ny }) => {
    const steepness = Math.hypot(nx / width, ny / height);
    return [nx / width / steepness, ny / height / steepness];
  });
  const faces = unit
    .slice(1)
    .flatMap(({ x, y }, before) => (x === unit[before].x && y === unit[before].y ? [] : before));
  return {
    count: unit.length,
    points: Float64Array.from(points.flat()),
    normals2d: Float64Array.from(normals2d),
    around: Float32Array.from(unit, ({ around }) => around),
    faces: Int32Array.from(faces),
    reach: Math.max(...points.map((place) => Math.hypot(...place))),
    symmetry: isRoundProfile(profile) ? (2 * Math.PI) / sides : undefined,
  };
}

/** How far one of an section's points lies along a unit vector in its plane. */
export const reachToward = ({ points }: CrossSection, point: number, [x, y]: [number, number]): number =>
  points[point * 2] * x + points[point * 2 + 1] * y;
