import { isRoundProfile, profileOutline, type ProfileName } from '../parts/profiles.js';

/** The numbers of each point: x, y, nx, ny and `around`. */
export const POINT_SIZE = 5;

/** A profile at its true size, packed for sweeping. */
export interface Outline {
  points: Float64Array;
  count: number;
  /** The points that a face joins to the next one. A hard edge is two points in one place, with no face between. */
  faces: Int32Array;
  /** Metres from the axis to the farthest point. */
  reach: number;
  /** The least roll, in radians, that leaves a round outline as it was. */
  symmetry?: number;
}

function outlineOf(profile: ProfileName, width: number, height: number, sides: number): Outline {
  const unit = profileOutline(profile, sides);
  const points = new Float64Array(unit.length * POINT_SIZE);
  const faces: number[] = [];
  let reach = 0;
  unit.forEach(({ x, y, nx, ny, around }, i) => {
    const steepness = Math.hypot(nx / width, ny / height);
    points.set([x * width, y * height, nx / width / steepness, ny / height / steepness, around], i * POINT_SIZE);
    reach = Math.max(reach, Math.hypot(x * width, y * height));
    const next = unit.at(i + 1);
    if (next && (next.x !== x || next.y !== y)) faces.push(i);
  });
  const symmetry = isRoundProfile(profile) ? (2 * Math.PI) / sides : undefined;
  return { points, count: unit.length, faces: Int32Array.from(faces), reach, symmetry };
}

const MOST_REMEMBERED = 1024;
const remembered = new Map<string, Outline>();

/** The same object for the same arguments, as a project has few sizes and many pieces. */
export function sharedOutline(profile: ProfileName, width: number, height: number, sides: number): Outline {
  const key = `${profile} ${width} ${height} ${sides}`;
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, outlineOf(profile, width, height, sides));
  return remembered.get(key)!;
}
