import { LevelPicker, type LevelHit } from '../../level/level-picker.js';
import type { LevelMesh } from '../../level/level.js';
import { isMirrored } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { advance, distance, dot, negate, subtract, type Vec3 } from '../../math/vec3.js';
import { AXIS_DIRECTIONS, directionVector } from '../../project/setting.js';
import { HELD_WITHIN, type EndPlace } from './end-place.js';
import { canHold, type Meshes, type SocketHolder } from './holders.js';

const AXES = AXIS_DIRECTIONS.map(directionVector);
/** Metres. An end on the back of a face stays there unless a front is this near, as sheets are often wound wrongly. */
const THICKEST_WALL = 1;
/** Metres added to the way to a back face, so that any front goes before it. */
const LAST_RESORT = 1e9;
/** The most faces that are looked through along a line, each way. */
const MAX_CROSSINGS = 16;
const PAST_FACE = 1e-4;
/** Metres within which a socket is on a surface, and the least cosine at which a pipe can leave that surface. */
const [SOCKET_ON_SURFACE, LEAVES_SURFACE] = [0.02, 0.2];

export const pickerOfMesh = memoize((mesh: LevelMesh) => new LevelPicker([mesh]));
export const pickerOfLevel = memoize((meshes: Meshes) => new LevelPicker(meshes.filter(canHold)));
export const waysOf = ({ normal }: EndPlace): Vec3[] => (normal ? [normal] : AXES);
export const nearestOf = <Item>(items: Item[], gapOf: (item: Item) => number): Item | undefined =>
  items.toSorted((a, b) => gapOf(a) - gapOf(b)).at(0);

/** The normal on the outside of the face that was hit. */
export const outwardOf = ({ mesh, normal, isBack }: LevelHit): Vec3 =>
  isBack === isMirrored(mesh.matrix) ? normal : negate(normal);

/** The nearest face that is within `reach` of an end, along its line. */
export function faceNear(picker: LevelPicker, place: EndPlace, reach = HELD_WITHIN): LevelHit | undefined {
  const hits = waysOf(place).flatMap((way) => {
    const ray = { origin: advance(place.point, way, reach), direction: negate(way) };
    return picker.pick(ray, undefined, 2 * reach) ?? [];
  });
  return nearestOf(hits, ({ point }) => distance(point, place.point));
}

/** Where the line through a point meets a mesh, and whether each of those faces looks along the line's direction. */
export function crossingsOf(mesh: LevelMesh, point: Vec3, way: Vec3): { point: Vec3; isFront: boolean }[] {
  return [way, negate(way)].flatMap((direction) => {
    const found = [];
    for (let origin = advance(point, direction, -PAST_FACE), hit; found.length < MAX_CROSSINGS;) {
      if (!(hit = pickerOfMesh(mesh).pick({ origin, direction }))) break;
      found.push({ point: hit.point, isFront: dot(outwardOf(hit), way) > 0 });
      origin = advance(hit.point, direction, PAST_FACE);
    }
    return found;
  });
}

/** The place on a mesh for an end. One that may face any way prefers the side on which the rest of its pipe lies. */
export function meetMesh(mesh: LevelMesh, place: EndPlace, toward: Vec3 = place.point): Vec3 | undefined {
  const { point: from, normal } = place;
  const isOnFace = faceNear(pickerOfMesh(mesh), place) !== undefined;
  if (!normal && isOnFace) return from;
  const crossings = waysOf(place).flatMap((way) =>
    crossingsOf(mesh, from, way).map(({ point, isFront }) => {
      const gap = distance(point, from);
      // A front that lies behind an end on a back face is the far side of a wall that is inside out.
      const isBehind = dot(way, subtract(point, from)) < -HELD_WITHIN;
      const looksAway = !normal && dot(way, subtract(toward, point)) < 0;
      const backToll = gap < HELD_WITHIN ? THICKEST_WALL : LAST_RESORT;
      return {
        point: gap < HELD_WITHIN ? from : point,
        cost: gap + (isFront && !(isBehind && isOnFace) ? 0 : backToll) + (looksAway ? THICKEST_WALL : 0),
      };
    }),
  );
  return nearestOf(crossings, ({ cost }) => cost)?.point;
}

/** A socket faces along its Z. One that was put on a surface and never turned to point out of it faces as the surface does. */
export function placeOfSocket(meshes: Meshes, { pose, axes, owner }: SocketHolder): Required<EndPlace> {
  const picker = owner ? pickerOfMesh(owner) : pickerOfLevel(meshes);
  const [point, front] = [pose.centre, axes[2]];
  const normals = [front, axes[1], axes[0]].flatMap((normal) => {
    const face = faceNear(picker, { point, normal }, SOCKET_ON_SURFACE);
    return face ? [outwardOf(face)] : [];
  });
  const leaves = normals.length === 0 || normals.some((normal) => dot(normal, front) > LEAVES_SURFACE);
  return { point, normal: leaves ? front : normals[0] };
}
