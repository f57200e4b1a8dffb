import type { Project } from '../../project/project.js';
import type { Selected } from '../state.js';

/** A key that identifies a pipe, level or mesh. A point or a piece of equipment counts as its pipe. */
export function ownerKey(item: Selected): string {
  if (item.kind === 'level') return `level ${item.level}`;
  return item.kind === 'mesh' ? `mesh ${item.level} ${item.mesh}` : `pipe ${item.pipe}`;
}

/** The pipes that are selected, in whole or in part. */
export const selectedPipes = (selection: readonly Selected[]): Set<string> =>
  new Set(selection.flatMap((item) => ('pipe' in item ? [item.pipe] : [])));

/** The levels that are selected as a whole. A box is its one mesh, so that counts too. */
export const selectedLevels = (project: Project, selection: readonly Selected[]): Set<number> =>
  new Set(
    selection.flatMap((item) =>
      item.kind === 'level' || (item.kind === 'mesh' && project.levels[item.level]?.box) ? [item.level] : [],
    ),
  );

/** The names of the selected meshes of level files, by level. */
export function selectedMeshes(project: Project, selection: readonly Selected[]): Map<number, string[]> {
  const byLevel = new Map<number, string[]>();
  for (const item of selection) {
    if (item.kind !== 'mesh' || !project.levels[item.level] || project.levels[item.level].box) continue;
    if (!byLevel.has(item.level)) byLevel.set(item.level, []);
    byLevel.get(item.level)!.push(item.mesh);
  }
  return byLevel;
}

export const selectPipes = (names: Iterable<string>): Selected[] => [...names].map((pipe) => ({ kind: 'pipe', pipe }));
