import { solidBox, type Solid } from '../../../collision/solid.js';
import type { Bounds } from '../../../math/bounds.js';
import { IDENTITY, transformPoint } from '../../../math/matrix.js';
import { advance, type Vec3 } from '../../../math/vec3.js';
import type { Centreline } from '../../../route/centreline.js';
import { strokesThrough, type Stroke } from '../../../view/strokes.js';
import type { Lens } from '../camera/lens.js';
import { cornersOf } from '../camera/pose.js';
import type { Handle } from '../picking/handles.js';
import type { SurfacePoint } from '../picking/picker.js';
import { pointAlong } from '../../../math/ray.js';
import { chordsOf } from '../picking/centreline-queries.js';

export const COLORS = {
  selected: '#ffb03b',
  hovered: '#ffffffb0',
  start: '#4cd97b',
  end: '#ff6b6b',
  via: '#58b6ff',
  equipment: '#d9a0ff',
  socket: '#5ee6d8',
  former: '#ff5cd6',
  failure: '#ff3b30',
  section: '#58b6ff90',
  rim: '#101216',
  white: '#ffffff',
};

export const AXIS_COLORS = ['#f0524f', '#7ccf3f', '#4a94ff'];

/** Pixels. */
const [LINE, DOT, RIM, POINTER] = [1.6, 11, 3, 34];

export function dotMark(at: Vec3, color: string, width = DOT, rim = COLORS.rim): Stroke[] {
  return [
    { from: at, to: at, color: rim, width: width + RIM },
    { from: at, to: at, color, width },
  ];
}

export function colorOfHandle(handle: Handle): string {
  if ('face' in handle) return AXIS_COLORS[handle.face.axis];
  if (handle.item.kind === 'equipment') return COLORS.equipment;
  return typeof handle.item.point === 'number' ? COLORS.via : COLORS[handle.item.point];
}

/** A handle that is selected, or under the mouse. */
export const litHandleMark = (handle: Handle): Stroke[] =>
  dotMark(handle.place, colorOfHandle(handle), DOT + 2, COLORS.white);

/** A short line that shows which way an end faces. */
export function directionMark({ point, normal }: SurfacePoint, color: string, lens: Lens): Stroke[] {
  if (!normal) return [];
  const tip = advance(point, normal, POINTER * lens.metresPerPixel(lens.depthOf(point)));
  return [{ from: point, to: tip, color, width: 2 * LINE }];
}

export const surfacePointMark = (target: SurfacePoint, color: string, lens: Lens): Stroke[] => [
  ...directionMark(target, color, lens),
  ...dotMark(target.point, color),
];

export const runMark = (line: Centreline, color: string, width = LINE): Stroke[] =>
  chordsOf(line).map((chord) => ({ from: chord.origin, to: pointAlong(chord, chord.length), color, width }));

export const loopMark = (points: Vec3[], color: string): Stroke[] =>
  strokesThrough([...points, points[0]], color, LINE);

export function boxMark(bounds: Bounds, color: string, matrix = IDENTITY): Stroke[] {
  const corners = cornersOf(bounds).map((corner) => transformPoint(matrix, corner));
  return corners.flatMap((from, index) =>
    [1, 2, 4].filter((bit) => !(index & bit)).map((bit) => ({ from, to: corners[index | bit], color, width: LINE })),
  );
}

/** The outline of an item's body. */
export const solidsMark = (solids: Solid[], color: string): Stroke[] =>
  solids.map(solidBox).flatMap(({ bounds, matrix }) => boxMark(bounds, color, matrix));
