import type { LevelMesh } from '../../level/level.js';
import type { Selected } from '../state.js';
import type { Editor } from './editor.js';
import { coveredMeshes, setMeshOverrides, type MeshOverrides } from './selection-edits.js';

type Scope = Pick<Editor, 'state' | 'panels'>;

const covered = ({ state, panels }: Scope, items: readonly Selected[]): Map<number, readonly string[]> =>
  coveredMeshes(state.project.value, items, panels.meshNames.value);

/** The placed meshes that some selected levels and meshes stand for. */
export function meshesOf(editor: Scope, items: readonly Selected[]): LevelMesh[] {
  return [...covered(editor, items)].flatMap(([level, names]) => {
    const meshes = editor.panels.meshesByLevel.value[level] ?? [];
    if (names === editor.panels.meshNames.value[level]) return meshes;
    const wanted = new Set(names);
    return meshes.filter(({ name }) => wanted.has(name));
  });
}

/** Whether the project gives any of these meshes a tag, or a type, in place of their file's. */
export function isOverridden(editor: Scope, items: readonly Selected[], key: 'tags' | 'types'): boolean {
  const { levels } = editor.state.project.value;
  return [...covered(editor, items)].some(([level, names]) => {
    const overrides = levels[level]?.[key];
    return overrides !== undefined && names.some((name) => Object.hasOwn(overrides, name));
  });
}

/** Sets the tag or the type of meshes. Undefined goes back to what their file says. */
export function setOnMeshes<Key extends 'tags' | 'types'>(
  editor: Scope,
  items: readonly Selected[],
  key: Key,
  value: MeshOverrides[Key] | undefined,
): void {
  const meshes = covered(editor, items);
  const label = key === 'tags' ? 'Change tag' : 'Change type';
  editor.state.history.edit(label, (project) => setMeshOverrides(project, meshes, key, () => value));
}
