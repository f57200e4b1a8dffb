import { LevelPicker, type LevelHit } from '../../level/level-picker.js';
import type { LevelMesh } from '../../level/level.js';
import { invert, isMirrored, multiply, placement, transformDirection, transformPoint } from '../../math/matrix.js';
import type { Matrix } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { advance, angleBetween, distance, dot, negate, subtract, type Vec3 } from '../../math/vec3.js';
import { anchorName, type Anchor, type PosedAnchor } from '../../project/end-anchor.js';
import { AXIS_DIRECTIONS, directionVector } from '../../project/setting.js';
import { HELD_WITHIN, SAME_FACING, type EndPlace } from './end-place.js';
import { canHold, holderOfMesh, namesakesOf, socketsOf, type Holder, type Meshes } from './holders.js';

/** Where an end belongs now. */
export interface Hold extends EndPlace {
  anchor: Anchor;
  /** How its holder has moved, if that is known and the holder has kept its shape. */
  motion?: Matrix;
}

/** Why an end has no hold: nothing has the name, or the end's line passes its mesh by. */
export type Loss = 'gone' | 'missed';

const AXES = AXIS_DIRECTIONS.map(directionVector);
const ORIGIN: Vec3 = [0, 0, 0];
/** Metres. An end on the back of a face stays there unless a front is this near, as sheets are often wound wrongly. */
const THICKEST_WALL = 1;
/** The most faces that are looked through along a line, each way. */
const MAX_CROSSINGS = 16;
const PAST_FACE = 1e-4;

const pickerOfMesh = memoize((mesh: LevelMesh) => new LevelPicker([mesh]));
const pickerOfLevel = memoize((meshes: Meshes) => new LevelPicker(meshes.filter(canHold)));
const waysOf = ({ normal }: EndPlace): Vec3[] => (normal ? [normal] : AXES);
const nearestOf = <Item>(items: Item[], gapOf: (item: Item) => number): Item | undefined =>
  items.toSorted((a, b) => gapOf(a) - gapOf(b)).at(0);

/** The nearest face that is within `reach` of an end, along its line. */
function faceNear(picker: LevelPicker, place: EndPlace, reach: number): LevelHit | undefined {
  const hits = waysOf(place).flatMap((way) => {
    const ray = { origin: advance(place.point, way, reach), direction: negate(way) };
    return picker.pick(ray, undefined, 2 * reach) ?? [];
  });
  return nearestOf(hits, ({ point }) => distance(point, place.point));
}

/** Where the line through a point meets a mesh, and whether each of those faces looks along the line's direction. */
function crossingsOf(mesh: LevelMesh, point: Vec3, way: Vec3): { point: Vec3; isFront: boolean }[] {
  return [way, negate(way)].flatMap((direction) => {
    const found = [];
    for (let origin = point, hit; found.length < MAX_CROSSINGS; origin = advance(hit.point, direction, PAST_FACE)) {
      if (!(hit = pickerOfMesh(mesh).pick({ origin, direction }))) break;
      const looksAlong = dot(hit.normal, way) > 0 !== hit.isBack;
      found.push({ point: hit.point, isFront: looksAlong !== isMirrored(mesh.matrix) });
    }
    return found;
  });
}

/** The place on a mesh for an end. One that may face any way prefers the side on which the rest of its pipe lies. */
function meetMesh(mesh: LevelMesh, place: EndPlace, toward: Vec3 = place.point): Vec3 | undefined {
  const { point: from, normal } = place;
  if (!normal && faceNear(pickerOfMesh(mesh), place, HELD_WITHIN)) return from;
  const crossings = waysOf(place).flatMap((way) =>
    crossingsOf(mesh, from, way).map(({ point, isFront }) => {
      const gap = distance(point, from);
      const looksAway = !normal && dot(way, subtract(toward, point)) < 0;
      const backToll = gap < HELD_WITHIN ? THICKEST_WALL : 1e9;
      return {
        point: gap < HELD_WITHIN ? from : point,
        cost: gap + (isFront ? 0 : backToll) + (looksAway ? THICKEST_WALL : 0),
      };
    }),
  );
  return nearestOf(crossings, ({ cost }) => cost)?.point;
}

const isSamePlace = (a: PosedAnchor, b: PosedAnchor): boolean => distance(a.centre, b.centre) < HELD_WITHIN / 2;
const isSameSize = (a: PosedAnchor, b: PosedAnchor): boolean =>
  distance(a.size ?? ORIGIN, b.size ?? ORIGIN) < HELD_WITHIN;

function holdOn(holder: Holder, anchor: Anchor, place?: EndPlace, toward?: Vec3): Hold | undefined {
  const { pose: now, mesh } = holder;
  const was = typeof anchor === 'string' ? undefined : anchor;
  const updated = was ? now : anchor;
  // An export may apply a mesh's rotation to its vertices, which moves nothing.
  const staysOnMesh = mesh && was && place && isSamePlace(was, now) && faceNear(pickerOfMesh(mesh), place, HELD_WITHIN);
  if (staysOnMesh) return { ...place, anchor };
  const motion =
    was && isSameSize(was, now)
      ? multiply(placement(now.centre, now.rotation), invert(placement(was.centre, was.rotation)))
      : undefined;
  if (!mesh) return { point: now.centre, normal: holder.facing, anchor: updated, motion };
  if (!place) return undefined;
  const carried = motion && {
    point: transformPoint(motion, place.point),
    normal: place.normal && transformDirection(motion, place.normal),
  };
  const along = carried && meetMesh(mesh, carried, toward);
  if (along) return { ...carried, point: along, anchor: updated, motion };
  const met = meetMesh(mesh, place, toward);
  if (met || !was) return met && { ...place, point: met, anchor: updated };
  // The mesh has both changed its shape and left the line, so only the way that its middle went is known.
  const shifted = { ...place, point: advance(place.point, subtract(now.centre, was.centre), 1) };
  const point = meetMesh(mesh, shifted, toward);
  return point && { ...place, point, anchor: updated };
}

/** Finds where an end that is fixed to something belongs. `toward` is the next point of its pipe. */
export function findHold(meshes: Meshes, anchor: Anchor, place?: EndPlace, toward?: Vec3): Hold | Loss {
  const name = anchorName(anchor);
  const namesakes = namesakesOf(meshes, name);
  const was = typeof anchor === 'string' ? undefined : anchor;
  const unmoved = namesakes.filter(({ pose }) => was && isSamePlace(pose, was) && isSameSize(pose, was));
  const named = namesakes.filter(({ pose }) => pose.name === name);
  // A plain name with no number stands for all that share it.
  const holders = [unmoved, named].find((found) => found.length > 0) ?? (was || / #\d+$/.test(name) ? [] : namesakes);
  const holds = holders.flatMap((holder) => holdOn(holder, anchor, place, toward) ?? []);
  const nearest = nearestOf(holds, ({ point }) => distance(point, place?.point ?? point));
  return nearest ?? (holders.length > 0 ? 'missed' : 'gone');
}

/** The socket that an end is at, or else the mesh that it lies on. */
export function anchorUnder(meshes: Meshes, place: EndPlace): PosedAnchor | undefined {
  const socket = socketsOf(meshes).find(
    ({ pose, facing }) =>
      distance(pose.centre, place.point) < HELD_WITHIN &&
      angleBetween(facing, place.normal ?? negate(facing)) < SAME_FACING,
  );
  const hit = socket ? undefined : faceNear(pickerOfLevel(meshes), place, HELD_WITHIN);
  return socket?.pose ?? (hit && holderOfMesh(hit.mesh).pose);
}

/** The nearest socket within `reach` metres of an end, or the nearest surface along its line if that is nearer. */
export function holdNear(meshes: Meshes, place: EndPlace, reach: number): Hold | undefined {
  const rays = waysOf(place).flatMap((way) => [way, negate(way)].map((direction) => ({ way, direction })));
  const onMeshes = rays.flatMap(({ way, direction }): Hold[] => {
    const origin = advance(place.point, direction, -HELD_WITHIN);
    const mesh = pickerOfLevel(meshes).pick({ origin, direction }, undefined, reach)?.mesh;
    const front = mesh && crossingsOf(mesh, place.point, way).some(({ isFront }) => isFront);
    const point = front && meetMesh(mesh, place);
    return point ? [{ ...place, point, anchor: holderOfMesh(mesh).pose }] : [];
  });
  const atSockets = socketsOf(meshes).map(({ pose, facing }) => ({ point: pose.centre, normal: facing, anchor: pose }));
  const gapOf = ({ point }: Hold): number => Math.max(HELD_WITHIN, distance(point, place.point));
  return nearestOf(
    [...atSockets, ...onMeshes].filter((hold) => gapOf(hold) < reach),
    gapOf,
  );
}
