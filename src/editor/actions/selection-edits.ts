import { tidyFills } from '../../project/fills.js';
import type { LevelTag } from '../../project/level-entry.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { Selected } from '../state.js';
import { removeEquipment } from './equipment-edits.js';
import { removePipes } from './joint-edits.js';
import type { BuiltPipes } from './joints.js';
import { hasFlag, setFlag, type MeshFlag } from './level-edits.js';
import { findPipe, removePoints } from './pipe-edits.js';
import { selectedLevels, selectedMeshes, selectedPipes } from './selection.js';

/** The names of each level's meshes, in the order of the project's `levels`. */
export type MeshNames = readonly (readonly string[] | undefined)[];

export function pipesNamed(project: Project, names: ReadonlySet<string>): PipeSpec[] {
  return project.pipes.filter(({ name }) => names.has(name));
}

/** Deletes what is selected. An end takes its pipe with it. Returns the pipes that only lost a part. */
export function deleteSelected(project: Project, selection: readonly Selected[], built: BuiltPipes): string[] {
  const gone = new Set<string>();
  const points = new Map<string, number[]>();
  for (const item of selection) {
    if (item.kind === 'equipment') removeEquipment(findPipe(project, item.pipe)!, built.get(item.pipe), item.id);
    else if (item.kind === 'point' && typeof item.point === 'number')
      points.set(item.pipe, [...(points.get(item.pipe) ?? []), item.point]);
    else if ('pipe' in item) gone.add(item.pipe);
  }
  for (const [name, indices] of points) removePoints(findPipe(project, name)!, indices);
  if (gone.size > 0) removePipes(project, gone, built);
  const levels = selectedLevels(project, selection);
  if (levels.size > 0) project.levels = project.levels.filter((_, index) => !levels.has(index));
  if (gone.size + levels.size > 0) tidyFills(project, levels);
  return pipesNamed(project, selectedPipes(selection)).map(({ name }) => name);
}

/** Hidden things are not drawn; locked things cannot be picked in the viewport. */
export type Switch = 'hidden' | 'locked';

const PIPE_KEYS = { hidden: 'hidden', locked: 'frozen' } as const;
/** Levels start locked, so their files record the opposite. */
const LEVEL_KEYS: Record<Switch, MeshFlag> = { hidden: 'hidden', locked: 'unlocked' };

export function isPipeSwitched(pipe: PipeSpec | undefined, which: Switch): boolean {
  return pipe?.[PIPE_KEYS[which]] === true;
}

export function isSwitched(project: Project, item: Selected, which: Switch): boolean {
  if ('pipe' in item) return isPipeSwitched(findPipe(project, item.pipe), which);
  const level = project.levels[item.level];
  if (!level) return false;
  const flag = LEVEL_KEYS[which];
  const flagged = item.kind === 'mesh' ? hasFlag(level, flag, item.mesh) : level[flag] === true;
  return flagged === (which === 'hidden');
}

export function setSwitch(
  project: Project,
  selection: readonly Selected[],
  which: Switch,
  on: boolean,
  meshNames: MeshNames,
): void {
  for (const pipe of pipesNamed(project, selectedPipes(selection))) {
    if (on) pipe[PIPE_KEYS[which]] = true;
    else delete pipe[PIPE_KEYS[which]];
  }
  const [flag, flagged] = [LEVEL_KEYS[which], on === (which === 'hidden')];
  for (const [index, meshes] of selectedMeshes(project, selection))
    setFlag(project.levels[index], flag, flagged, meshes, meshNames[index] ?? []);
  for (const index of selectedLevels(project, selection)) {
    if (flagged) project.levels[index][flag] = true;
    else delete project.levels[index][flag];
  }
}

/** The meshes that a selection covers, by level: every mesh of a selected level, and those selected alone. */
export function coveredMeshes(
  project: Project,
  selection: readonly Selected[],
  meshNames: MeshNames,
): Map<number, readonly string[]> {
  const covered: Map<number, readonly string[]> = selectedMeshes(project, selection);
  for (const index of selectedLevels(project, selection)) covered.set(index, meshNames[index] ?? []);
  return covered;
}

/** The values with which a project can override a mesh's own. A tag of `[]` clears the file's own. */
export interface MeshOverrides {
  tags: LevelTag | LevelTag[];
  types: string;
  moved: NonNullable<Project['levels'][number]['moved']>[string];
}

/** Sets a value for some meshes. Where `valueOf` gives undefined, the value from the level's file applies again. */
export function setMeshOverrides<Key extends keyof MeshOverrides>(
  project: Project,
  meshes: ReadonlyMap<number, readonly string[]>,
  key: Key,
  valueOf: (level: number, mesh: string) => MeshOverrides[Key] | undefined,
): void {
  for (const [index, names] of meshes) {
    const level = project.levels[index];
    const values = new Map<string, unknown>(Object.entries(level[key] ?? {}));
    for (const name of names) {
      const value = valueOf(index, name);
      if (value === undefined) values.delete(name);
      else values.set(name, value);
    }
    if (values.size > 0) Object.assign(level, { [key]: Object.fromEntries(values) });
    else delete level[key];
  }
}
