import { isEqual } from '../../math/equal.js';
import { invert, multiply, transformPoint, translationOf, type Matrix } from '../../math/matrix.js';
import { rotationTo } from '../../math/rotation.js';
import { finish, mapInSteps, type Steps } from '../../math/steps.js';
import { angleBetween, distance, length, tidy, type Vec3 } from '../../math/vec3.js';
import { anchorOf, ENDS, setAnchor, type End } from '../../project/end-anchor.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { HELD_WITHIN, placeOfEnd, SAME_FACING, settingsOfEnd, toPipeSpace, type EndPlace } from './end-place.js';
import { findHold, isHold, type Hold, type Loss } from './find-hold.js';
import { followNearby } from './follow-nearby.js';
import { axesOf, type Meshes } from './holders.js';

/** A branch of a branch is followed no further back than this, since a chain may be thousands long. */
const MAX_BRANCH_DEPTH = 100;

/** Where an end of a pipe belongs in a level. An end that is free, or joins a pipe, has no answer. */
export function holdOfEnd(meshes: Meshes, pipe: PipeSpec, end: End): Hold | Loss | undefined {
  const [anchor, isStart] = [anchorOf(pipe, end), end === 'start'];
  if (!anchor || pipe[`${end}On`] !== undefined || pipe.path?.length) return undefined;
  const place = placeOfEnd(pipe, end);
  const next = place?.normal ? undefined : (pipe.via?.at(isStart ? 0 : -1) ?? pipe[isStart ? 'end' : 'start']);
  return findHold(meshes, anchor, place, next && transformPoint(pipeToWorld(pipe), next));
}

/** Whether an end is where its hold is, and faces that way. */
export function isAtHold(pipe: PipeSpec, end: End, { point, normal }: EndPlace): boolean {
  const place = placeOfEnd(pipe, end);
  if (!place || distance(place.point, point) > HELD_WITHIN / 2) return false;
  return !normal || (place.normal !== undefined && angleBetween(place.normal, normal) < SAME_FACING);
}

/** The pipe in a space that has moved, so that its vias, its grid and its hand edits go along. */
function carried(pipe: PipeSpec, motion: Matrix): PipeSpec {
  const toWorld = multiply(motion, pipeToWorld(pipe));
  const rotation = rotationTo(axesOf(toWorld));
  const isTurned = pipe.rotation !== undefined || length(rotation) > 0;
  return { ...pipe, position: tidy(translationOf(toWorld)), ...(isTurned && { rotation }) };
}

const agreeAt = (point: Vec3, a: Matrix, b: Matrix): boolean =>
  distance(transformPoint(a, point), transformPoint(b, point)) < HELD_WITHIN;

/** The motion of the level as a whole, if several things hold ends and all have moved as one. */
function motionOfAll(holds: Hold[]): Matrix | undefined {
  const first = holds.at(0)?.motion;
  const isOne =
    first && holds.every(({ point, motion }) => motion && agreeAt(transformPoint(invert(first), point), first, motion));
  return isOne && holds.some(({ anchor }) => anchor.name !== holds[0].anchor.name) ? first : undefined;
}

/** The ends of a project's pipes in one state of the level. */
class HeldEnds {
  private readonly byName;
  private readonly motionOfLevel;
  private readonly motions = new Map<PipeSpec, Matrix | undefined>();

  /** `holds` has the start and the end of each pipe that may move. */
  constructor(private readonly holds: Map<PipeSpec, (Hold | Loss | undefined)[]>) {
    this.byName = new Map([...holds.keys()].map((pipe) => [pipe.name, pipe]));
    this.motionOfLevel = motionOfAll([...this.holds.values()].flat().filter(isHold));
  }

  private holdOf(pipe: PipeSpec, end: End): Hold | undefined {
    const hold = this.holds.get(pipe)?.[ENDS.indexOf(end)];
    return isHold(hold) ? hold : undefined;
  }

  /** The pipe with its ends where they belong, or the same object if they are there. */
  follow(pipe: PipeSpec): PipeSpec {
    if (!this.holds.has(pipe)) return pipe;
    const motion = this.motionOf(pipe);
    let moved = motion ? carried(pipe, motion) : pipe;
    for (const end of ENDS) {
      const [hold, ofMain] = [this.holdOf(pipe, end), !motion && pipe[end] && this.motionOfMain(pipe, end)];
      if (ofMain) moved = { ...moved, [end]: toPipeSpace(pipe, transformPoint(ofMain, placeOfEnd(pipe, end)!.point)) };
      if (hold && !isAtHold(moved, end, hold)) moved = { ...moved, ...settingsOfEnd(moved, end, hold) };
      if (hold && !isEqual(hold.anchor, anchorOf(pipe, end))) setAnchor((moved = { ...moved }), end, hold.anchor);
    }
    return moved;
  }

  private motionOfMain(pipe: PipeSpec, end: End, depth = 0): Matrix | undefined {
    // A cable may be fixed to a pipe, or to an open end of one.
    const at = this.holdOf(pipe, end) || pipe[`${end}AtPose`] ? '' : (pipe[`${end}At`] ?? '');
    const main = this.byName.get(pipe[`${end}On`] ?? at) ?? this.byName.get(at.replace(/ (start|end)$/, ''));
    return main && depth < MAX_BRANCH_DEPTH ? this.motionOf(main, depth + 1) : undefined;
  }

  /**
   * The one motion that has carried both ends of a pipe, be it that of their meshes or of the pipes that they join. An
   * end in mid-air goes along with a main, and with the level as a whole.
   */
  private motionOf(pipe: PipeSpec, depth = 0): Matrix | undefined {
    if (this.motions.has(pipe)) return this.motions.get(pipe);
    this.motions.set(pipe, undefined);
    const ofMains = ENDS.map((end) => this.motionOfMain(pipe, end, depth));
    const own = ENDS.map((end, index) => this.holdOf(pipe, end)?.motion ?? ofMains[index]);
    const inAir = ofMains.find(Boolean) ?? (own.some(Boolean) ? this.motionOfLevel : undefined);
    const [first, second] = ENDS.map((end, index) => (pipe[`${end}At`] || pipe[`${end}On`] ? own[index] : inAir));
    const points = ENDS.flatMap((end): Vec3[] => (pipe[end] ? [placeOfEnd(pipe, end)!.point] : []));
    const isShared = first && second && points.every((point) => agreeAt(point, first, second));
    return this.motions.set(pipe, isShared ? first : undefined).get(pipe);
  }
}

/**
 * The pipes with their ends and vias where the level now holds them. A pipe that need not change is the same object,
 * and so is the list if none does. Locked, baked and path pipes never change.
 */
export function* followLevelInSteps(meshes: Meshes, pipes: PipeSpec[]): Steps<PipeSpec[]> {
  if (!pipes.some(({ startAt, endAt, nearby }) => startAt || endAt || nearby)) return pipes;
  const free = pipes.filter((pipe) => !fixedPointsOf(pipe));
  const holds = yield* mapInSteps(free, (pipe) => ENDS.map((end) => holdOfEnd(meshes, pipe, end)));
  const ends = new HeldEnds(new Map(free.map((pipe, index) => [pipe, holds[index]])));
  const moves = pipes.map((before) => ({ before, after: ends.follow(before) }));
  const followed = yield* followNearby(meshes, moves);
  return followed.every((pipe, index) => pipe === pipes[index]) ? pipes : followed;
}

export const followLevel = (meshes: Meshes, pipes: PipeSpec[]): PipeSpec[] => finish(followLevelInSteps(meshes, pipes));

/** Why a pipe cannot be routed, if an end has only the name of a socket and that socket was not found. */
export function whyUnplaced(pipe: PipeSpec): string | undefined {
  if (!pipe.startAt && !pipe.endAt) return undefined;
  const end = ENDS.find((one) => pipe[`${one}At`] && !pipe[one] && !pipe[`${one}On`] && !pipe.path);
  const name = end && JSON.stringify(pipe[`${end}At`]);
  return end && `It has no "${end}", and ${name} is not an empty node or a port of the level.`;
}
