import { dequal } from 'dequal';
import { multiply, transformDirection, transformPoint, translationOf, type Matrix } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { unitAxis } from '../../math/ray.js';
import { rotationTo } from '../../math/rotation.js';
import { angleBetween, distance, length, tidy, type Vec3 } from '../../math/vec3.js';
import { ENDS, type End } from '../../project/end-anchor.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { HELD_WITHIN, placeOfEnd, SAME_FACING, settingsOfEnd, type EndPlace } from './end-place.js';
import { findHold, type Hold, type Loss } from './find-hold.js';
import type { Meshes } from './holders.js';

const MAX_KNOWN_HOLDS = 50_000;
/** A branch of a branch is followed no further back than this, since a chain may be thousands long. */
const MAX_BRANCH_DEPTH = 100;

/** The holds found in one state of the level, so that an edit of one pipe casts no rays for the others. */
const knownHolds = memoize<Meshes, Map<string, Hold | Loss>>(() => new Map());

/** Where an end of a pipe belongs in a level. An end that is free, or joins a pipe, has no answer. */
export function holdOfEnd(meshes: Meshes, pipe: PipeSpec, end: End): Hold | Loss | undefined {
  const anchor = pipe[`${end}At`];
  if (anchor === undefined || pipe[`${end}On`] !== undefined || pipe.path?.length) return undefined;
  const [known, isStart] = [knownHolds(meshes), end === 'start'];
  const next = pipe[`${end}Dir`] ? undefined : (pipe.via?.at(isStart ? 0 : -1) ?? pipe[isStart ? 'end' : 'start']);
  const key = JSON.stringify([anchor, pipe[end], pipe[`${end}Dir`], pipe.position, pipe.rotation, next]);
  if (!known.has(key)) {
    if (known.size > MAX_KNOWN_HOLDS) known.clear();
    known.set(key, findHold(meshes, anchor, placeOfEnd(pipe, end), next && transformPoint(pipeToWorld(pipe), next)));
  }
  return known.get(key);
}

/** Whether an end is where its hold is, and faces that way. */
export function isAtHold(pipe: PipeSpec, end: End, { point, normal }: EndPlace): boolean {
  const place = placeOfEnd(pipe, end);
  if (!place || distance(place.point, point) > HELD_WITHIN / 2) return false;
  return !normal || (place.normal !== undefined && angleBetween(place.normal, normal) < SAME_FACING);
}

const isHold = (hold: Hold | Loss | undefined): hold is Hold => typeof hold === 'object';

/** The pipe in a space that has moved, so that its vias, its grid and its hand edits go along. */
function carried(pipe: PipeSpec, motion: Matrix): PipeSpec {
  const toWorld = multiply(motion, pipeToWorld(pipe));
  const rotation = rotationTo([0, 1, 2].map((axis) => transformDirection(toWorld, unitAxis(axis))));
  const isTurned = pipe.rotation !== undefined || length(rotation) > 0;
  return { ...pipe, position: tidy(translationOf(toWorld)), ...(isTurned && { rotation }) };
}

/** Finds the one motion that has carried both ends of a pipe, be it that of their meshes or of the pipes that they join. */
function sharedMotions(meshes: Meshes, pipes: readonly PipeSpec[]): (pipe: PipeSpec) => Matrix | undefined {
  const byName = new Map(pipes.map((pipe) => [pipe.name, pipe]));
  const known = new Map<PipeSpec, Matrix | undefined>();
  const motionOf = (pipe: PipeSpec | undefined, depth = 0): Matrix | undefined => {
    if (!pipe || fixedPointsOf(pipe) || depth > MAX_BRANCH_DEPTH) return undefined;
    if (known.has(pipe)) return known.get(pipe);
    known.set(pipe, undefined);
    const [first, second] = ENDS.map((end) => {
      const [hold, main] = [holdOfEnd(meshes, pipe, end), pipe[`${end}On`]];
      return isHold(hold) ? hold.motion : main === undefined ? undefined : motionOf(byName.get(main), depth + 1);
    });
    const points = ENDS.flatMap((end): Vec3[] => (pipe[end] ? [placeOfEnd(pipe, end)!.point] : []));
    const agree = (point: Vec3): boolean =>
      distance(transformPoint(first!, point), transformPoint(second!, point)) < HELD_WITHIN;
    return known.set(pipe, first && second && points.every(agree) ? first : undefined).get(pipe);
  };
  return motionOf;
}

/**
 * The pipes with their ends where the level now holds them. A pipe that need not change is the same object, and so is
 * the list if none does. Locked, baked and path pipes never change.
 */
export function followLevel(meshes: Meshes, pipes: PipeSpec[]): PipeSpec[] {
  const isStale = (pipe: PipeSpec, end: End): boolean => {
    const hold = fixedPointsOf(pipe) ? undefined : holdOfEnd(meshes, pipe, end);
    return isHold(hold) && !(isAtHold(pipe, end, hold) && dequal(hold.anchor, pipe[`${end}At`]));
  };
  if (!pipes.some((pipe) => ENDS.some((end) => isStale(pipe, end)))) return pipes;
  const motionOf = sharedMotions(meshes, pipes);
  return pipes.map((pipe) => {
    const [stale, motion] = [ENDS.filter((end) => isStale(pipe, end)), motionOf(pipe)];
    const isTie = ENDS.every((end) => pipe[`${end}On`] !== undefined);
    if (stale.length === 0 && !(isTie && motion)) return pipe;
    const moved = motion ? carried(pipe, motion) : { ...pipe };
    for (const end of ENDS) {
      const hold = holdOfEnd(meshes, pipe, end);
      if (!isHold(hold)) continue;
      if (!isAtHold(moved, end, hold)) Object.assign(moved, settingsOfEnd(moved, end, hold));
      moved[`${end}At`] = hold.anchor;
    }
    return moved;
  });
}
