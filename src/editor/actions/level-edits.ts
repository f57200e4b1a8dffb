import { add, tidy, type Vec3 } from '../../math/vec3.js';
import { KEEP_OUT, type LevelEntry } from '../../project/level-entry.js';
import type { Project } from '../../project/project.js';
import { levelName, uniqueName } from './names.js';

export type MeshFlag = 'hidden' | 'unlocked';

export const levelNames = (project: Project): Set<string> => new Set(project.levels.map(levelName));

/** Adds a blockout box that can be picked at once, and returns its index in `levels`. */
export function addBox(project: Project, centre: Vec3, size: Vec3): number {
  const name = uniqueName('Box 1', levelNames(project));
  return project.levels.push({ name, box: tidy(size), position: tidy(centre), unlocked: true }) - 1;
}

/** Adds a box that every pipe stays out of, and that is not part of the level. */
export function addKeepOut(project: Project, centre: Vec3, size: Vec3): number {
  const name = uniqueName('Keep-out 1', levelNames(project));
  const index = addBox(project, centre, size);
  Object.assign(project.levels[index], { name, types: { box: KEEP_OUT } });
  return index;
}

export function moveLevel(level: LevelEntry, offset: Vec3): void {
  level.position = tidy(add(level.position ?? [0, 0, 0], offset));
}

/** Looks up a mesh's tag, type or move. It ignores inherited keys, as a mesh may be called `constructor`. */
export const valueForMesh = <Value>(byNode: Record<string, Value> | undefined, mesh: string): Value | undefined =>
  byNode && Object.hasOwn(byNode, mesh) ? byNode[mesh] : undefined;

export function moveMesh(level: LevelEntry, mesh: string, offset: Vec3): void {
  const move = valueForMesh(level.moved, mesh);
  level.moved = { ...level.moved, [mesh]: { ...move, position: tidy(add(move?.position ?? [0, 0, 0], offset)) } };
}

const flagSets = new WeakMap<readonly string[], Set<string>>();

/** Whether a mesh is hidden, or unlocked. It takes constant time, however many are. */
export function hasFlag(level: LevelEntry, flag: MeshFlag, mesh: string): boolean {
  const value = level[flag];
  if (!Array.isArray(value)) return value === true;
  if (!flagSets.has(value)) flagSets.set(value, new Set(value));
  return flagSets.get(value)!.has(mesh);
}

/** Sets a flag on some of a level's meshes; `all` names every mesh that it has. */
export function setFlag(
  level: LevelEntry,
  flag: MeshFlag,
  on: boolean,
  meshes: readonly string[],
  all: readonly string[],
): void {
  const flagged = new Set(level[flag] === true ? all : level[flag] || []);
  for (const mesh of meshes) {
    if (on) flagged.add(mesh);
    else flagged.delete(mesh);
  }
  if (flagged.size === 0) delete level[flag];
  else level[flag] = all.every((mesh) => flagged.has(mesh)) || [...flagged];
}
