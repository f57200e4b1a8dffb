import { meshCentre } from '../../../level/place-levels.js';
import { placement, transformDirection } from '../../../math/matrix.js';
import { add, rotateAbout, subtract, tidy, type Vec3 } from '../../../math/vec3.js';
import type { LevelEntry } from '../../../project/level-entry.js';
import type { PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { moveLevel, valueForMesh } from '../../actions/level-edits.js';
import { movePipe, movePoint } from '../../actions/pipe-edits.js';
import { centreOf } from '../camera/pose.js';
import { rotationTo } from '../../../math/rotation.js';
import { middleOfRun } from '../picking/centreline-queries.js';
import { routedFacingOf } from './end-directions.js';
import { faceEnd, facingOf } from '../../../plant/ends/end-place.js';
import { axesTurnedBy } from './handle-drags.js';
import { boundsOfObjects, type SelectedObjects } from './selected-objects.js';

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

interface Transform {
  position?: Vec3;
  rotation?: Vec3;
}

const ORIGIN: Vec3 = [0, 0, 0];

/** The gizmo uses the local axes of a single selected object, and the world's axes for several. */
export function anchorOf(objects: SelectedObjects, project: Project): Anchor | undefined {
  const { pipes, points, levels, meshes } = objects;
  const bounds = boundsOfObjects(objects);
  if (!bounds) return undefined;
  const place = centreOf(bounds);
  if (pipes.length + points.length + levels.length + meshes.length > 1) return { place };
  if (pipes.length > 0)
    return { place: middleOfRun(pipes[0].built!.route.centreline), rotation: pipes[0].pipe.rotation };
  return { place, rotation: (points.at(0)?.pipe ?? project.levels[levels.at(0)?.level ?? -1])?.rotation };
}

const turnPoint = (point: Vec3, { pivot, axis, radians }: Turn): Vec3 =>
  add(pivot, rotateAbout(subtract(point, pivot), axis, radians));

const turnRotation = (rotation: Vec3 | undefined, { axis, radians }: Turn): Vec3 =>
  rotationTo(axesTurnedBy(rotation).map((own) => rotateAbout(own, axis, radians)));

function turnTransform(transform: Transform, turn: Turn): void {
  transform.position = tidy(turnPoint(transform.position ?? ORIGIN, turn));
  transform.rotation = turnRotation(transform.rotation, turn);
}

/** The moves of a level's meshes are in the world's axes, so they must turn with it. */
function turnLevel(level: LevelEntry, turn: Turn): void {
  const { axis, radians } = turn;
  turnTransform(level, turn);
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
  { meshes }: SelectedObjects,
  change: (move: Transform, centre: Vec3) => Transform,
): void {
  const byLevel = new Map<number, [string, Transform][]>();
  for (const mesh of meshes) {
    if (!byLevel.has(mesh.level)) byLevel.set(mesh.level, []);
    const move = valueForMesh(before.levels[mesh.level].moved, mesh.name) ?? {};
    byLevel.get(mesh.level)!.push([mesh.name, { ...move, ...change(move, meshCentre(mesh)) }]);
  }
  for (const [level, moves] of byLevel) {
    const moved: LevelEntry['moved'] = { ...before.levels[level].moved, ...Object.fromEntries(moves) };
    draft.levels[level].moved = moved;
  }
}

/** `before` is the project that `objects` were looked up in, and that `draft` is a draft of. */
export function moveObjects(draft: Project, before: Project, objects: SelectedObjects, offset: Vec3): void {
  const draftOf = pipeFinder(draft, before);
  for (const { pipe } of objects.pipes) movePipe(draftOf(pipe), offset);
  for (const { pipe, key, place } of objects.points) movePoint(draftOf(pipe), key, add(place, offset));
  for (const { level } of objects.levels) moveLevel(draft.levels[level], offset);
  changeMeshes(draft, before, objects, ({ position = ORIGIN }) => ({ position: tidy(add(position, offset)) }));
}

/** An end that was free to face any way turns from the way that it was routed. */
export function turnObjects(draft: Project, before: Project, objects: SelectedObjects, turn: Turn): void {
  const draftOf = pipeFinder(draft, before);
  for (const { pipe } of objects.pipes) turnTransform(draftOf(pipe), turn);
  for (const { pipe, built, key, place } of objects.points) {
    movePoint(draftOf(pipe), key, turnPoint(place, turn));
    if (typeof key === 'number' || pipe[`${key}On`] !== undefined) continue;
    const facing = facingOf(pipe, key) ?? (built && routedFacingOf(built, key));
    faceEnd(draftOf(pipe), key, facing && rotateAbout(facing, turn.axis, turn.radians));
  }
  for (const { level } of objects.levels) turnLevel(draft.levels[level], turn);
  changeMeshes(draft, before, objects, ({ position = ORIGIN, rotation }, centre) => ({
    position: tidy(add(position, subtract(turnPoint(centre, turn), centre))),
    rotation: turnRotation(rotation, turn),
  }));
}
