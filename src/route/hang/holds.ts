import { advance, distance, lerp, negate, type Vec3 } from '../../math/vec3.js';
import type { CableHold } from '../centreline.js';
import type { CableSpace } from './cable-space.js';
import { detour } from './detour.js';
import { cornersAlongWalls } from './wall-walk.js';

/** Metres within which a hook or a clip is fixed to a surface. */
export const CLIP_REACH = 0.4;
const HOOK_STAND_OFF = 0.03;
/** In bend radii. A cable could not sag between clips that were any closer. */
const MIN_SPACING = 2;
/** With fewer than this share of its clips on the straight line, a cable follows the walls instead. */
const MIN_FOUND = 0.75;
/** After so many clips that cannot be reached, the rest are taken to be behind a wall. */
const MAX_MISSED = 12;

function clipNear(space: CableSpace, place: Vec3): CableHold | undefined {
  const face = space.faceNear(place, CLIP_REACH);
  if (!face) return undefined;
  const point = space.freed(advance(face.point, face.normal, space.reach / 2));
  return space.fits(point) ? { kind: 'clip', point, toward: negate(face.normal) } : undefined;
}

function hookAt(space: CableSpace, place: Vec3): CableHold {
  const face = space.faceNear(place, CLIP_REACH);
  return { kind: 'hook', point: space.freed(place, HOOK_STAND_OFF), toward: face && negate(face.normal) };
}

/** The clips that share out a straight line evenly. One is undefined where it has no surface. */
function clipsOnLine(space: CableSpace, from: Vec3, to: Vec3, every: number): (CableHold | undefined)[] {
  const count = Math.ceil(distance(from, to) / Math.max(every, MIN_SPACING * space.bendRadius) - 1e-6);
  return Array.from({ length: count - 1 }, (_, i) => clipNear(space, lerp(from, to, (i + 1) / count)));
}

/** Leaves out each clip that a cable cannot come to from the one before, such as one inside a pilaster. */
function reachable(space: CableSpace, from: Vec3, clips: CableHold[]): CableHold[] {
  const kept: CableHold[] = [];
  let missed = 0;
  for (const clip of clips) {
    const last = kept.at(-1)?.point ?? from;
    if (space.isClear([last, clip.point]) || detour(space, last, clip.point)) kept.push(clip);
    else if (++missed > MAX_MISSED) break;
  }
  return kept;
}

/** The clips between two points that are clear of the level. */
function clipsBetween(space: CableSpace, from: Vec3, to: Vec3, every: number): CableHold[] {
  const places = clipsOnLine(space, from, to, every);
  const straight = places.filter((clip) => clip !== undefined);
  const line = [from, ...straight.map(({ point }) => point), to];
  if (straight.length >= MIN_FOUND * places.length && space.isClear(line)) return straight;
  const corners = cornersAlongWalls(space, from, to, CLIP_REACH) ?? [];
  const stops = [from, ...corners.map(({ point }) => point), to];
  const clips = stops.slice(1).flatMap((next, i) => [...clipsOnLine(space, stops[i], next, every), corners.at(i)]);
  return reachable(
    space,
    from,
    clips.filter((clip) => clip !== undefined),
  );
}

/** The hooks at a cable's vias and the clips between them, in order. `stops` are its ends with the vias between. */
export function holdsOf(space: CableSpace, stops: Vec3[], clipEvery: number): CableHold[] {
  const vias = stops.slice(1, -1).map((via) => (clipEvery > 0 && clipNear(space, via)) || hookAt(space, via));
  const places = [space.freed(stops[0]), ...vias.map(({ point }) => point), space.freed(stops.at(-1)!)];
  const holds = places
    .slice(1)
    .flatMap((to, leg) => [
      ...(clipEvery > 0 ? clipsBetween(space, places[leg], to, clipEvery) : []),
      ...vias.slice(leg, leg + 1),
    ]);
  return holds.filter(({ point }, i) =>
    [holds[i - 1]?.point ?? stops[0], stops.at(-1)!].every((other) => distance(point, other) > 3 * space.reach),
  );
}
