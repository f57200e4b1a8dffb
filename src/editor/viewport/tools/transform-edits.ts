import { meshCentre } from '../../../level/place-levels.js';
import { placement, transformDirection } from '../../../math/matrix.js';
import { add, rotateAbout, subtract, type Vec3 } from '../../../math/vec3.js';
import type { LevelEntry } from '../../../project/level-entry.js';
import type { PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { moveLevel, ofNode } from '../../actions/level-edits.js';
import { movePipe, movePoint, tidy } from '../../actions/pipe-edits.js';
import { centreOf } from '../camera/pose.js';
import { clamp } from '../../../math/scalar.js';
import { middleOfRun } from '../picking/run.js';
import { faceEnd, facingOf, routedFacingOf } from './directions.js';
import { axesTurnedBy } from './drags.js';
import { boundsOfSubjects, type Subjects } from './subjects.js';

/** Where the gizmo stands and how its axes are turned, in degrees. */
export interface Anchor {
  place: Vec3;
  rotation?: Vec3;
}

export interface Turn {
  pivot: Vec3;
  axis: Vec3;
  radians: number;
}

interface Placed {
  position?: Vec3;
  rotation?: Vec3;
}

const ORIGIN: Vec3 = [0, 0, 0];
const DEGREES = 180 / Math.PI;
/** Nearer than this to a quarter turn about Y, the turns about X and Z are one and the same. */
const GIMBAL_LOCK = 1 - 1e-10;

/** One thing alone lends the gizmo its own axes. */
export function anchorOf(subjects: Subjects, project: Project): Anchor | undefined {
  const { pipes, points, levels, meshes } = subjects;
  const bounds = boundsOfSubjects(subjects);
  if (!bounds) return undefined;
  const place = centreOf(bounds);
  if (pipes.length + points.length + levels.length + meshes.length > 1) return { place };
  if (pipes.length > 0)
    return { place: middleOfRun(pipes[0].built!.route.centreline), rotation: pipes[0].pipe.rotation };
  return { place, rotation: (points.at(0)?.pipe ?? project.levels[levels.at(0)?.level ?? -1])?.rotation };
}

const turnPoint = (point: Vec3, { pivot, axis, radians }: Turn): Vec3 =>
  add(pivot, rotateAbout(subtract(point, pivot), axis, radians));

/** The degrees about X, then Y, then Z, that take the world's axes to these. */
function rotationTo([x, y, z]: Vec3[]): Vec3 {
  const aboutY = Math.asin(clamp(-x[2], -1, 1));
  const angles: Vec3 =
    Math.abs(x[2]) > GIMBAL_LOCK
      ? [Math.atan2(-z[1], y[1]), aboutY, 0]
      : [Math.atan2(y[2], z[2]), aboutY, Math.atan2(x[1], x[0])];
  // The same rotation the other way round, which shows a plain turn of 120° about Y as just that.
  const flip = (angle: number): number => angle - Math.PI * (angle < 0 ? -1 : 1);
  const flipped: Vec3 = [flip(angles[0]), -flip(angles[1]), flip(angles[2])];
  const isFlipped = Math.abs(angles[0]) + Math.abs(angles[2]) > Math.PI + 1e-6;
  return tidy((isFlipped ? flipped : angles).map((angle) => angle * DEGREES) as Vec3);
}

const turnRotation = (rotation: Vec3 | undefined, { axis, radians }: Turn): Vec3 =>
  rotationTo(axesTurnedBy(rotation).map((own) => rotateAbout(own, axis, radians)));

function turnPlaced(placed: Placed, turn: Turn): void {
  placed.position = tidy(turnPoint(placed.position ?? ORIGIN, turn));
  placed.rotation = turnRotation(placed.rotation, turn);
}

/** The moves of a level's meshes are in the world's axes, so they must turn with it. */
function turnLevel(level: LevelEntry, turn: Turn): void {
  const { axis, radians } = turn;
  turnPlaced(level, turn);
  for (const move of Object.values(level.moved ?? {})) {
    const own = placement(ORIGIN, move.rotation);
    const before = axesTurnedBy(ORIGIN).map((world) => transformDirection(own, rotateAbout(world, axis, -radians)));
    move.position &&= tidy(rotateAbout(move.position, axis, radians));
    move.rotation &&= rotationTo(before.map((direction) => rotateAbout(direction, axis, radians)));
  }
}

/** Finds the drafts of many pipes without searching for each. */
function pipeFinder(draft: Project, before: Project): (pipe: PipeSpec) => PipeSpec {
  const indices = new Map(before.pipes.map((pipe, index) => [pipe, index]));
  return (pipe) => draft.pipes[indices.get(pipe)!];
}

/** Rewrites the `moved` of many meshes in one pass. `change` gets each one's entry and its centre in the world. */
function changeMeshes(
  draft: Project,
  before: Project,
  { meshes }: Subjects,
  change: (move: Placed, centre: Vec3) => Placed,
): void {
  const byLevel = new Map<number, [string, Placed][]>();
  for (const mesh of meshes) {
    if (!byLevel.has(mesh.level)) byLevel.set(mesh.level, []);
    const move = ofNode(before.levels[mesh.level].moved, mesh.name) ?? {};
    byLevel.get(mesh.level)!.push([mesh.name, { ...move, ...change(move, meshCentre(mesh)) }]);
  }
  for (const [level, moves] of byLevel) {
    const moved: LevelEntry['moved'] = { ...before.levels[level].moved, ...Object.fromEntries(moves) };
    draft.levels[level].moved = moved;
  }
}

/** `before` is the project that `subjects` were looked up in, and that `draft` is a draft of. */
export function moveSubjects(draft: Project, before: Project, subjects: Subjects, offset: Vec3): void {
  const draftOf = pipeFinder(draft, before);
  for (const { pipe } of subjects.pipes) movePipe(draftOf(pipe), offset);
  for (const { pipe, key, place } of subjects.points) movePoint(draftOf(pipe), key, add(place, offset));
  for (const { level } of subjects.levels) moveLevel(draft.levels[level], offset);
  changeMeshes(draft, before, subjects, ({ position = ORIGIN }) => ({ position: tidy(add(position, offset)) }));
}

/** An end that was free to face any way turns from the way that it was routed. */
export function turnSubjects(draft: Project, before: Project, subjects: Subjects, turn: Turn): void {
  const draftOf = pipeFinder(draft, before);
  for (const { pipe } of subjects.pipes) turnPlaced(draftOf(pipe), turn);
  for (const { pipe, built, key, place } of subjects.points) {
    movePoint(draftOf(pipe), key, turnPoint(place, turn));
    if (typeof key === 'number' || pipe[`${key}On`] !== undefined) continue;
    const facing = facingOf(pipe, key) ?? (built && routedFacingOf(built, key));
    faceEnd(draftOf(pipe), key, facing && rotateAbout(facing, turn.axis, turn.radians));
  }
  for (const { level } of subjects.levels) turnLevel(draft.levels[level], turn);
  changeMeshes(draft, before, subjects, ({ position = ORIGIN, rotation }, centre) => ({
    position: tidy(add(position, subtract(turnPoint(centre, turn), centre))),
    rotation: turnRotation(rotation, turn),
  }));
}
