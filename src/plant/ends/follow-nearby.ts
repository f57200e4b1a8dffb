import type { LevelMesh } from '../../level/level.js';
import { isEqual } from '../../math/equal.js';
import { transformPoint } from '../../math/matrix.js';
import { mapInSteps, type Steps } from '../../math/steps.js';
import { add, advance, distance, dot, length, normalize, scale, subtract, tidy, type Vec3 } from '../../math/vec3.js';
import { anchorOf, ENDS, setAnchor, type End, type Nearby } from '../../project/end-anchor.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { HELD_WITHIN, placeOfEnd, toPipeSpace } from './end-place.js';
import { findHold, isHold, type Hold, type Loss } from './find-hold.js';
import type { Meshes } from './holders.js';
import { meetMesh } from './surfaces.js';

/** A pipe before and after its ends followed the level. */
export interface PipeMove {
  before: PipeSpec;
  after: PipeSpec;
}

/** An end, or the index of a via. */
type PointKey = End | number;

/** A surface beside a point of a pipe, as it was saved and as it is now. */
interface Neighbour {
  key: PointKey;
  saved: Nearby;
  hold?: Hold & { mesh: LevelMesh; normal: Vec3 };
  /** How far its spot opposite the point has moved. */
  shift: Vec3;
}

/** A surface that has come nearer to an end by `push`. */
interface Squeeze {
  move: PipeMove;
  end: End;
  name: string;
  point: Vec3;
  push: Vec3;
  isCrowded: boolean;
}

/** Metres within which a via is on its surface, as a hook is, and goes wherever that goes. */
export const HOOK_GAP = 0.15;
/** Metres from an end within which surfaces are noted, and within which one that comes nearer pushes it. */
export const [END_REACH, END_ROOM] = [1.2, 0.5];
/** Metres. A surface that seems to have gone further than this has been taken away, or has passed by. */
const MAX_SHIFT = 1.5;
/** Metres by which a surface may be uneven. */
const UNEVEN = 0.25;
const STILL: Vec3 = [0, 0, 0];

const pointOf = (pipe: PipeSpec, key: PointKey): Vec3 => (typeof key === 'number' ? pipe.via![key] : pipe[key]!);
const worldPointOf = (pipe: PipeSpec, key: PointKey): Vec3 => transformPoint(pipeToWorld(pipe), pointOf(pipe, key));
const hasMoved = ({ shift }: Neighbour): boolean => length(shift) > HELD_WITHIN / 2;

/** The end or via that an entry is about. */
export function keyOfNearby(pipe: PipeSpec, { at }: Nearby): PointKey | undefined {
  const index = pipe.via?.findIndex((via) => isEqual(via, at)) ?? -1;
  return index >= 0 ? index : ENDS.find((end) => isEqual(pipe[end], at));
}

const footOf = (pipe: PipeSpec, { at, normal, gap }: Nearby): Vec3 =>
  advance(transformPoint(pipeToWorld(pipe), at), normalize(normal), -gap);

/** Where the spot of a surface that was opposite a point is now. */
export function holdOfNearby(meshes: Meshes, pipe: PipeSpec, saved: Nearby): Hold | Loss {
  const [point, anchor] = [footOf(pipe, saved), { name: saved.name, pose: saved.pose }];
  if (length(saved.normal) === 0) return 'missed';
  const hold = findHold(meshes, anchor, { point, normal: normalize(saved.normal) });
  if (!isHold(hold)) return hold;
  const isSameSpot = hold.motion || saved.gap <= HOOK_GAP || distance(hold.point, point) < MAX_SHIFT;
  return hold.mesh && isSameSpot ? hold : 'missed';
}

function neighboursOf(meshes: Meshes, pipe: PipeSpec): Neighbour[] {
  return (fixedPointsOf(pipe) ? [] : (pipe.nearby ?? [])).flatMap((saved) => {
    const [key, hold] = [keyOfNearby(pipe, saved), holdOfNearby(meshes, pipe, saved)];
    if (key === undefined) return [];
    if (!isHold(hold)) return { key, saved, shift: STILL };
    return { key, saved, hold: hold as Neighbour['hold'], shift: subtract(hold.point, footOf(pipe, saved)) };
  });
}

/** Metres from a surface out to a point, or nothing if the surface is no longer opposite it. */
function gapTo({ hold }: Neighbour, point: Vec3): number | undefined {
  if (!hold) return undefined;
  const { normal, mesh } = hold;
  const foot = advance(point, normal, -dot(subtract(point, hold.point), normal));
  const met = meetMesh(mesh, { point: foot, normal });
  return met && distance(met, foot) < UNEVEN ? dot(subtract(point, met), normal) : undefined;
}

/** A hook goes with its surface. Any via then keeps its distance from each surface that is still beside it. */
function placeVia(point: Vec3, neighbours: Neighbour[]): Vec3 {
  const hooks = neighbours.filter(({ saved, hold }) => hold && saved.gap <= HOOK_GAP);
  const hook = hooks.find(hasMoved) ?? hooks.at(0);
  let place = hook ? advance(hook.hold!.point, hook.hold!.normal, hook.saved.gap) : point;
  for (const neighbour of neighbours) {
    const gap = gapTo(neighbour, place);
    if (gap !== undefined) place = advance(place, neighbour.hold!.normal, neighbour.saved.gap - gap);
  }
  return place;
}

function moveVias(move: PipeMove, neighbours: Neighbour[]): void {
  const { after } = move;
  const via = after.via?.map((old, index) => {
    const point = worldPointOf(after, index);
    const place = placeVia(
      point,
      neighbours.filter(({ key }) => key === index),
    );
    return distance(place, point) > HELD_WITHIN / 2 ? toPipeSpace(after, place) : old;
  });
  if (!isEqual(via, after.via)) move.after = { ...after, via };
}

function squeezesOf(move: PipeMove, neighbours: Neighbour[]): Squeeze[] {
  return neighbours.flatMap((neighbour) => {
    const { key: end, saved, hold, shift } = neighbour;
    if (typeof end === 'number' || !hold || dot(shift, hold.normal) < HELD_WITHIN) return [];
    const point = worldPointOf(move.after, end);
    const gap = gapTo(neighbour, point) ?? Infinity;
    if (saved.gap - gap < HELD_WITHIN || saved.gap - gap > MAX_SHIFT) return [];
    const push = scale(hold.normal, saved.gap - gap);
    return { move, end, point, push, name: saved.name, isCrowded: gap < END_ROOM };
  });
}

/** The pipe with an end slid over its own mesh, if that reaches so far. A mesh that had drawn back may hold it again. */
function withEndPushed(meshes: Meshes, pipe: PipeSpec, end: End, push: Vec3): PipeSpec {
  const [anchor, place] = [anchorOf(pipe, end), placeOfEnd(pipe, end)];
  if (!anchor || !place || fixedPointsOf(pipe)) return pipe;
  const wanted = add(place.point, push);
  const hold = findHold(meshes, anchor, { ...place, point: wanted });
  if (!isHold(hold) || !hold.mesh || Math.abs(dot(subtract(hold.point, wanted), normalize(push))) > UNEVEN) return pipe;
  const pushed = { ...pipe, [end]: toPipeSpace(pipe, hold.point) };
  setAnchor(pushed, end, hold.anchor);
  return pushed;
}

/** Slides ends over their own surfaces, away from those that crowd them. Their bundles and neighbours make way too. */
function giveWay(meshes: Meshes, moves: PipeMove[], squeezes: Squeeze[]): void {
  const crowded = squeezes.filter(({ isCrowded }) => isCrowded);
  const pushing = squeezes.filter(({ name, point }) =>
    crowded.some((other) => other.name === name && distance(other.point, point) < END_REACH),
  );
  const pushed = new Map(moves.map((move) => [move, new Set<string>()]));
  for (const { move: own, end, name, push } of pushing) {
    const { bundle } = own.before;
    for (const move of bundle ? moves.filter(({ before }) => before.bundle === bundle) : [own]) {
      if (!pushed.get(move)!.has(end + name)) move.after = withEndPushed(meshes, move.after, end, push);
      pushed.get(move)!.add(end + name);
    }
  }
}

/** The pipe with its entries brought up to date. One whose mesh is not found is kept, since the mesh may come back. */
function withEntries({ after }: PipeMove, neighbours: Neighbour[]): PipeSpec {
  const entries = neighbours.flatMap((neighbour): Nearby[] => {
    const { key, saved, hold } = neighbour;
    const [at, gap] = [pointOf(after, key), gapTo(neighbour, worldPointOf(after, key))];
    if (!hold) return [{ ...saved, at }];
    if (gap === undefined || gap < -HELD_WITHIN || gap > END_REACH) return [];
    const { name, pose } = hold.anchor;
    return [{ at, name, normal: tidy(hold.normal), gap: tidy([Math.max(0, gap), 0, 0])[0], ...(pose && { pose }) }];
  });
  const pipe: PipeSpec = { ...after, nearby: entries };
  if (entries.length === 0) delete pipe.nearby;
  return pipe;
}

/** The pipes once their vias and ends have answered the surfaces beside them. */
export function* followNearby(meshes: Meshes, moves: PipeMove[]): Steps<PipeSpec[]> {
  const neighbours = yield* mapInSteps(moves, ({ before }) => neighboursOf(meshes, before));
  const isStale = (neighbour: Neighbour): boolean =>
    hasMoved(neighbour) ||
    (!!neighbour.hold && !isEqual(neighbour.hold.anchor, { name: neighbour.saved.name, pose: neighbour.saved.pose }));
  const hasChanged = (move: PipeMove, index: number): boolean =>
    neighbours[index].length > 0 && (move.after !== move.before || neighbours[index].some(isStale));
  const squeezes = moves.flatMap((move, index) => {
    if (!hasChanged(move, index)) return [];
    moveVias(move, neighbours[index]);
    return squeezesOf(move, neighbours[index]);
  });
  if (squeezes.length > 0) giveWay(meshes, moves, squeezes);
  return moves.map((move, index) => (hasChanged(move, index) ? withEntries(move, neighbours[index]) : move.after));
}
