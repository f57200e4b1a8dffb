import type { Bounds } from '../../../math/bounds.js';
import { advance, cross, distance, dot, heading, lerp, rotateAbout, subtract, UP } from '../../../math/vec3.js';
import { add, type Vec3 } from '../../../math/vec3.js';
import { clamp } from '../../../math/scalar.js';

/** Top, front and side are orthographic. */
export type ViewName = 'perspective' | 'top' | 'front' | 'side';

/** Where the camera is. With no yaw or pitch it looks along -Z; it never rolls. */
export interface Pose {
  view: ViewName;
  eye: Vec3;
  /** Radians to the left. */
  yaw: number;
  /** Radians upward. */
  pitch: number;
  /** Metres to what it looks at. An orthographic view shows as much as a perspective one would at this depth. */
  range: number;
}

/** Radians from the top of the picture to its bottom. */
export const FIELD_OF_VIEW = 0.95;
export const TAN_HALF_VIEW = Math.tan(FIELD_OF_VIEW / 2);

const QUARTER_TURN = Math.PI / 2;
const [MIN_RANGE, MAX_RANGE] = [0.2, 1e5];
/** A zoom never moves less than it would this many metres from a surface, so it can pass through walls. */
const MIN_ZOOM_REACH = 1;

export const ORTHOGRAPHIC_ANGLES = {
  top: { yaw: 0, pitch: -QUARTER_TURN },
  front: { yaw: 0, pitch: 0 },
  side: { yaw: QUARTER_TURN, pitch: 0 },
};

type Angles = Pick<Pose, 'yaw' | 'pitch'>;

export function axesOf({ yaw, pitch }: Angles): { forward: Vec3; right: Vec3; up: Vec3 } {
  const forward: Vec3 = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
  return { forward, right, up: cross(right, forward) };
}

export const focusOf = (pose: Pose): Vec3 => advance(pose.eye, axesOf(pose).forward, pose.range);

/** A pose that looks at `focus` from `range` away. */
export function aimed(view: ViewName, { yaw, pitch }: Angles, focus: Vec3, wanted: number): Pose {
  const range = clamp(wanted, MIN_RANGE, MAX_RANGE);
  return { view, yaw, pitch, range, eye: advance(focus, axesOf({ yaw, pitch }).forward, -range) };
}

export function lookingFrom(eye: Vec3, focus: Vec3): Pose {
  const [x, y, z] = heading(eye, focus);
  return aimed('perspective', { yaw: Math.atan2(-x, -z), pitch: Math.asin(y) }, focus, distance(eye, focus));
}

/** Orbits the camera round a point, which stays on the same pixel. Orbiting round the eye is mouse look. */
export function orbited(pose: Pose, pivot: Vec3, by: Angles): Pose {
  const pitch = clamp(pose.pitch + by.pitch, -QUARTER_TURN, QUARTER_TURN);
  const tilted = rotateAbout(subtract(pose.eye, pivot), axesOf(pose).right, pitch - pose.pitch);
  const eye = add(pivot, rotateAbout(tilted, UP, by.yaw));
  return { ...pose, view: 'perspective', eye, yaw: pose.yaw + by.yaw, pitch };
}

/** Moves toward a point, which keeps its place in the picture. A `factor` of 0.5 halves the way there. */
export function zoomed(pose: Pose, point: Vec3, factor: number): Pose {
  const { forward } = axesOf(pose);
  if (pose.view !== 'perspective') {
    const range = clamp(pose.range * factor, MIN_RANGE, MAX_RANGE);
    const focus = focusOf(pose);
    const level = advance(point, forward, dot(subtract(focus, point), forward));
    return aimed(pose.view, pose, lerp(level, focus, range / pose.range), range);
  }
  const reach = clamp(distance(pose.eye, point), MIN_ZOOM_REACH, MAX_RANGE);
  const eye = advance(pose.eye, heading(pose.eye, point), reach * (1 - factor));
  return { ...pose, eye, range: clamp(dot(subtract(point, eye), forward), MIN_ZOOM_REACH, MAX_RANGE) };
}

const FRAME_MARGIN = 1.06;
const MIN_FRAME_RANGE = 2;

export const centreOf = ({ min, max }: Bounds): Vec3 => lerp(min, max, 0.5);

/** Corner `i` takes the maximum on X if bit 0 of `i` is set, on Y for bit 1 and on Z for bit 2. */
export const cornersOf = ({ min, max }: Bounds): Vec3[] =>
  Array.from({ length: 8 }, (_, i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);

/** Keeps the camera's angles and fills the picture with a box. */
export function framing(pose: Pose, bounds: Bounds, aspect: number): Pose {
  const { forward, right, up } = axesOf(pose);
  const centre = centreOf(bounds);
  const offsets = cornersOf(bounds).map((corner) => subtract(corner, centre));
  /** How far back, and how far along one of the picture's axes, the camera must be for both edges to clear the box. */
  const fit = (axis: Vec3, slope: number): { range: number; shift: number } => {
    const spread = pose.view === 'perspective' ? slope : 0;
    const [plus, minus] = [1, -1].map((side) =>
      Math.max(...offsets.map((offset) => side * dot(offset, axis) - spread * dot(offset, forward))),
    );
    return { range: (plus + minus) / (2 * slope), shift: (plus - minus) / 2 };
  };
  const [wide, tall] = [fit(right, (aspect * TAN_HALF_VIEW) / FRAME_MARGIN), fit(up, TAN_HALF_VIEW / FRAME_MARGIN)];
  const focus = advance(advance(centre, right, wide.shift), up, tall.shift);
  return aimed(pose.view, pose, focus, Math.max(MIN_FRAME_RANGE, wide.range, tall.range));
}
