import { isRoundProfile, profileOutline, type ProfileName } from '../parts/profiles.js';

/** A profile at its true size, packed for sweeping. */
export interface Outline {
  count: number;
  /** X and Y of each point, and of its unit normal. */
  places: Float64Array;
  facings: Float64Array;
  /** 0 to 1 round the outline. */
  around: Float32Array;
  /** The points that a face joins to the next one. A hard edge is two points in one place, with no face between. */
  faces: Int32Array;
  /** Metres from the axis to the farthest point. */
  reach: number;
  /** The least roll, in radians, that leaves a round outline as it was. */
  symmetry?: number;
}

function outlineOf(profile: ProfileName, width: number, height: number, sides: number): Outline {
  const unit = profileOutline(profile, sides);
  const places = unit.map(({ x, y }) => [x * width, y * height]);
  const facings = unit.flatMap(({ nx, ny }) => {
    const steepness = Math.hypot(nx / width, ny / height);
    return [nx / width / steepness, ny / height / steepness];
  });
  const faces = unit
    .slice(1)
    .flatMap(({ x, y }, before) => (x === unit[before].x && y === unit[before].y ? [] : before));
  return {
    count: unit.length,
    places: Float64Array.from(places.flat()),
    facings: Float64Array.from(facings),
    around: Float32Array.from(unit, ({ around }) => around),
    faces: Int32Array.from(faces),
    reach: Math.max(...places.map((place) => Math.hypot(...place))),
    symmetry: isRoundProfile(profile) ? (2 * Math.PI) / sides : undefined,
  };
}

/** How far one of an outline's points lies along a unit vector in its plane. */
export const reachToward = ({ places }: Outline, point: number, [x, y]: [number, number]): number =>
  places[point * 2] * x + places[point * 2 + 1] * y;

const MAX_REMEMBERED = 1024;
const remembered = new Map<string, Outline>();

/** The same object for the same arguments, as a project has few sizes and many pieces. */
export function sharedOutline(profile: ProfileName, width: number, height: number, sides: number): Outline {
  const key = `${profile} ${width} ${height} ${sides}`;
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, outlineOf(profile, width, height, sides));
  return remembered.get(key)!;
}
