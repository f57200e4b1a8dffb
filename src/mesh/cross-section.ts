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
  const count = unit.length;
  const [points, normals2d, around] = [
    new Float64Array(2 * count),
    new Float64Array(2 * count),
    new Float32Array(count),
  ];
  const faces: number[] = [];
  let reach = 0;
  unit.forEach(({ x, y, nx, ny, around: fraction }, i) => {
    const steepness = Math.sqrt((nx / width) ** 2 + (ny / height) ** 2);
    points[2 * i] = x * width;
    points[2 * i + 1] = y * height;
    normals2d[2 * i] = nx / width / steepness;
    normals2d[2 * i + 1] = ny / height / steepness;
    around[i] = fraction;
    reach = Math.max(reach, Math.sqrt((x * width) ** 2 + (y * height) ** 2));
    if (i > 0 && (x !== unit[i - 1].x || y !== unit[i - 1].y)) faces.push(i - 1);
  });
  const symmetry = isRoundProfile(profile) ? (2 * Math.PI) / sides : undefined;
  return { count, points, normals2d, around, faces: Int32Array.from(faces), reach, symmetry };
}

/** How far one of a section's points lies along a unit vector in its plane. */
export const reachToward = ({ points }: CrossSection, point: number, [x, y]: [number, number]): number =>
  points[point * 2] * x + points[point * 2 + 1] * y;
