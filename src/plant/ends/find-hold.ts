import type { LevelMesh } from '../../level/level.js';
import { invert, multiply, placement, transformDirection, transformPoint, type Matrix } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { add, distance, subtract, type Vec3 } from '../../math/vec3.js';
import type { Anchor, Pose } from '../../project/end-anchor.js';
import { HELD_WITHIN, type EndPlace } from './end-place.js';
import { holderOfMesh, membersOf, namesakesOf, socketsOf, stemOf } from './holders.js';
import type { Holder, Meshes, MeshHolder } from './holders.js';
import { faceNear, meetMesh, nearestOf, pickerOfLevel, pickerOfMesh, placeOfSocket } from './surfaces.js';

/** Where a point belongs now. */
export interface Hold extends EndPlace {
  anchor: Anchor;
  /** Missing for a socket. */
  mesh?: LevelMesh;
  /** How its holder has moved, if it is known to have moved and kept its shape. */
  motion?: Matrix;
}

/** Why a point has no hold: nothing has the name, or the point's line passes its mesh by. */
export type Loss = 'gone' | 'missed';

export const isHold = (hold: Hold | Loss | undefined): hold is Hold => typeof hold === 'object';

const ORIGIN: Vec3 = [0, 0, 0];
/** Degrees. */
const SAME_TURN = 0.01;
const MAX_KNOWN_HOLDS = 50_000;

const isSamePlace = (a: Pose, b: Pose): boolean => distance(a.centre, b.centre) < HELD_WITHIN / 2;
const isSameSize = (a: Pose, b: Pose): boolean =>
  distance((a.size ?? ORIGIN) as Vec3, (b.size ?? ORIGIN) as Vec3) < HELD_WITHIN;
const isUnmoved = (a: Pose, b: Pose): boolean => isSamePlace(a, b) && isSameSize(a, b);

function motionBetween(was: Pose | undefined, now: Pose): Matrix | undefined {
  if (!was || !isSameSize(was, now)) return undefined;
  if (isSamePlace(was, now) && distance(was.rotation ?? ORIGIN, now.rotation ?? ORIGIN) < SAME_TURN) return undefined;
  return multiply(placement(now.centre, now.rotation), invert(placement(was.centre, was.rotation)));
}

/** An anchor with no pose stays as it was written. */
const updated = (anchor: Anchor, { name, pose }: Holder): Anchor => (anchor.pose ? { name, pose } : anchor);

function holdOnMesh(holder: MeshHolder, given: Anchor, place: EndPlace, toward?: Vec3): Hold | undefined {
  const { pose: now, mesh } = holder;
  const [was, anchor, motion] = [given.pose, updated(given, holder), motionBetween(given.pose, now)];
  // An export that applies a mesh's rotation to its vertices moves nothing.
  if (motion && !now.rotation && isSamePlace(was!, now) && faceNear(pickerOfMesh(mesh), place))
    return { ...place, anchor, mesh };
  const carried = motion && {
    point: transformPoint(motion, place.point),
    normal: place.normal && transformDirection(motion, place.normal),
  };
  // A carried point that does not land on the mesh shows that the mesh has changed within its bounds.
  const landed = carried && faceNear(pickerOfMesh(mesh), carried);
  if (landed) return { ...carried, anchor, mesh, motion };
  const shifted = was && { ...place, point: add(place.point, subtract(now.centre, was.centre)) };
  // A mesh that has changed its shape is met on the point's own line, or else where its middle has gone.
  for (const tried of motion ? [shifted, carried, place] : [place, shifted]) {
    const point = tried && meetMesh(mesh, tried, toward);
    if (point) return { point, normal: tried.normal, anchor, mesh };
  }
  return undefined;
}

/** A mesh that does not change keeps its holds, so that a drag casts no rays for the ends on all the others. */
const knownHolds = memoize<MeshHolder, Map<string, Hold | undefined>>(() => new Map());

function holdOn(meshes: Meshes, holder: Holder, anchor: Anchor, place?: EndPlace, toward?: Vec3): Hold | undefined {
  if (!('mesh' in holder)) {
    const motion = motionBetween(anchor.pose, holder.pose);
    return { ...placeOfSocket(meshes, holder), anchor: updated(anchor, holder), motion };
  }
  if (!place) return undefined;
  const [known, key] = [knownHolds(holder), JSON.stringify([anchor, place, toward])];
  if (known.size > MAX_KNOWN_HOLDS) known.clear();
  if (!known.has(key)) known.set(key, holdOnMesh(holder, anchor, place, toward));
  return known.get(key);
}

/** What stands exactly as an anchor's holder stood, under another name. */
function renamed(meshes: Meshes, was: Pose, place?: EndPlace): Holder[] {
  const face = was.size && place && faceNear(pickerOfLevel(meshes), place);
  const found: Holder[] = face ? [holderOfMesh(face.mesh)] : was.size ? [] : socketsOf(meshes);
  return found.filter(({ pose }) => isUnmoved(pose, was));
}

/** The things that an anchor may mean, by the first rule that finds any. */
function holdersOf(meshes: Meshes, { name, pose: was }: Anchor, place?: EndPlace): Holder[] {
  const namesakes = namesakesOf(meshes, name);
  const named = (): Holder[] => namesakes.filter((holder) => holder.name === name);
  const rules = was
    ? [
        () => namesakes.filter(({ pose }) => isUnmoved(pose, was)),
        () => named().filter(({ pose }) => pose.level === was.level),
        named,
        () => renamed(meshes, was, place),
        // A mesh gains a number when another takes its name.
        () => (stemOf(name) === name ? namesakes : []),
      ]
    : [named, () => (stemOf(name) === name ? namesakes : [])];
  for (const rule of rules) {
    const found = rule();
    if (found.length > 0) return found;
  }
  return membersOf(meshes, name);
}

/** Finds where a point that is fixed to something belongs. `toward` is the next point of its pipe. */
export function findHold(meshes: Meshes, anchor: Anchor, place?: EndPlace, toward?: Vec3): Hold | Loss {
  const holders = holdersOf(meshes, anchor, place);
  const holds = holders.flatMap((holder) => holdOn(meshes, holder, anchor, place, toward) ?? []);
  const nearest = nearestOf(holds, ({ point }) => distance(point, place?.point ?? point));
  return nearest ?? (holders.length > 0 ? 'missed' : 'gone');
}
