import { distance } from '../../../math/vec3.js';
import { distanceTo } from '../../../math/bounds.js';
import { socketsOf } from '../../../plant/ends/holders.js';
import { placeOfSocket } from '../../../plant/ends/surfaces.js';
import type { EditorState } from '../../state.js';
import { pixelsBetween, type Pixel } from '../camera/lens.js';
import { minBy } from './centreline-queries.js';
import type { Picker, SurfacePoint } from './picker.js';

/** Pixels within which an end snaps to a socket. */
const SNAP_REACH = 10;
/** Metres by which a socket may be sunk behind what is seen. */
const SUNK = 0.1;
/** Only this many, the nearest to the camera, are tested and marked. */
const MAX_MARKED = 200;

/** The sockets that can be seen and that pass a test of their pixel, nearest to the camera first. */
function socketsSeen(state: EditorState, picker: Picker, isWanted: (pixel: Pixel) => boolean): SurfacePoint[] {
  const [meshes, lens, section] = [state.levelMeshes.value, picker.lens.value, state.section.value];
  const inView = socketsOf(meshes).flatMap((socket) => {
    const pixel = lens.pixelOf(socket.pose.centre);
    const isIn = pixel && isWanted(pixel) && (!section || distanceTo(section, socket.pose.centre) === 0);
    return isIn && state.project.value.levels[socket.pose.level ?? 0]?.hidden !== true
      ? { socket, ray: lens.rayAt(pixel), depth: lens.depthOf(socket.pose.centre) }
      : [];
  });
  return inView
    .sort((a, b) => a.depth - b.depth)
    .slice(0, MAX_MARKED)
    .filter(({ socket, ray }) => !picker.levelAlong(ray, distance(ray.origin, socket.pose.centre) - SUNK))
    .map(({ socket }) => placeOfSocket(meshes, socket));
}

export function socketsInView(state: EditorState, picker: Picker): SurfacePoint[] {
  const { middle } = picker.lens.value;
  return socketsSeen(state, picker, ({ x, y }) => x >= 0 && y >= 0 && x <= 2 * middle.x && y <= 2 * middle.y);
}

/** The socket that the mouse is nearest to, if it is near one. */
export function socketAt(state: EditorState, picker: Picker, pixel: Pixel): SurfacePoint | undefined {
  const near = socketsSeen(state, picker, (other) => pixelsBetween(other, pixel) < SNAP_REACH);
  return minBy(near, ({ point }) => picker.lens.value.pixelsFrom(pixel, point));
}
