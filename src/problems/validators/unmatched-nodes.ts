import { contentOf, materialNamesOf } from '../../level/level-content.js';
import type { LevelModel } from '../../level/model.js';
import type { LevelEntry } from '../../project/level-entry.js';
import type { NodeKey } from '../fix.js';
import type { Problem } from '../problem.js';

const NOUNS: Record<NodeKey, string> = {
  tags: 'tag',
  types: 'type',
  moved: 'move',
  materialTags: 'tag',
  materialTypes: 'type',
};

type Names = Record<NodeKey, Set<string>>;

const namesByModel = new WeakMap<object, Names>();

/** A move names a mesh. A tag or a type may also name any node above one. */
function namesIn(entry: LevelEntry, model: LevelModel): Names {
  const content = contentOf(entry, model);
  if (!namesByModel.has(content)) {
    const materials = new Set(materialNamesOf(model.meshes));
    const moved = new Set([...model.meshes, ...content].map(({ name }) => name));
    const above = new Set(model.meshes.map(({ node }) => node));
    for (const node of above) above.add(model.nodes[node].parent ?? node);
    const tags = new Set([...moved, ...[...above].map((node) => model.nodes[node].name)]);
    namesByModel.set(content, { tags, types: tags, moved, materialTags: materials, materialTypes: materials });
  }
  return namesByModel.get(content)!;
}

/**
 * Tags, types and moves whose mesh is not in the level, as after a mesh was renamed in the level's file.
 * `models` has the content of each entry of `levels`, or nothing for one that is not loaded.
 */
export function unmatchedNodes(levels: readonly LevelEntry[], models: readonly (LevelModel | undefined)[]): Problem[] {
  return levels.flatMap((entry, level) =>
    (Object.keys(NOUNS) as NodeKey[]).flatMap((key) => {
      const model = models[level];
      const unmatched = Object.keys(entry[key] ?? {}).filter((node) => model && !namesIn(entry, model)[key].has(node));
      return unmatched.map((node): Problem => ({
        kind: 'unmatched-node',
        severity: 'warning',
        level,
        message: `The ${NOUNS[key]} of ${JSON.stringify(node)} does nothing, as no ${key.startsWith('material') ? 'material' : 'mesh'} has that name.`,
        fix: { label: `Remove the ${NOUNS[key]}`, action: 'remove-node-value', level, key, node },
      }));
    }),
  );
}
