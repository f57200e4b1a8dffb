import { KEEP_OUT, LEVEL_TAGS, type LevelEntry, type LevelTag } from '../project/level-entry.js';
import { contentOf, type ContentMesh } from './level-content.js';
import type { LevelMesh } from './level.js';
import type { LevelModel, ModelNode } from './model.js';
import { inherit } from './node-labels.js';
import type { UnseenKind } from './unseen-names.js';

type ByName<Value> = Record<string, Value> | undefined;

export const lookUp = <Value>(byName: ByName<Value>, name: string | undefined): Value | undefined =>
  byName && name !== undefined && Object.hasOwn(byName, name) ? byName[name] : undefined;

/** Looks up a label. The project overrides the file, and in each a mesh goes before its material, and that before a parent. */
function labelLookup<Value>(
  nodes: ModelNode[],
  byNode: ByName<Value>,
  byMaterial: ByName<Value>,
  inFile: (labelled: Pick<ModelNode, 'tag' | 'type'>) => Value | undefined,
): (mesh: ContentMesh) => Value | undefined {
  const fromProject = inherit(nodes, (node) => lookUp(byNode, node.name));
  const fromFile = inherit(nodes, inFile);
  return (mesh) =>
    lookUp(byNode, mesh.name) ??
    lookUp(byMaterial, mesh.material) ??
    lookUp(byNode, mesh.whole?.name) ??
    fromProject[mesh.node] ??
    inFile(nodes[mesh.node]) ??
    inFile(mesh) ??
    fromFile[mesh.node];
}

export const strongestTag = (tags: LevelTag | LevelTag[] | undefined): LevelTag | undefined =>
  Array.isArray(tags) ? LEVEL_TAGS.find((tag) => tags.includes(tag)) : tags;

export interface LabelledMesh extends Pick<LevelMesh, 'tag' | 'type'> {
  source: ContentMesh;
  /** Why nobody sees it. It is then left out of the level, unless the entry's `include` brings it back. */
  unseen?: UnseenKind;
  isLeftOut: boolean;
}

/** Every mesh of a level's model, with what the project and the file say of it. */
export function labelMeshes(entry: LevelEntry, model: LevelModel): LabelledMesh[] {
  const { nodes } = model;
  const tagsOf = labelLookup<LevelTag | LevelTag[]>(nodes, entry.tags, entry.materialTags, ({ tag }) => tag);
  const typeOf = labelLookup(nodes, entry.types, entry.materialTypes, ({ type }) => type);
  const included = Object.fromEntries(Array.isArray(entry.include) ? entry.include.map((name) => [name, true]) : []);
  const isIncluded = labelLookup<boolean>(nodes, included, undefined, () => undefined);
  return contentOf(entry, model).map((source) => {
    const type = typeOf(source) ?? 'static';
    // A keep-out volume is meant not to be seen.
    const unseen = type === KEEP_OUT ? undefined : source.unseen;
    const isLeftOut = unseen !== undefined && entry.include !== true && !isIncluded(source);
    return { source, tag: strongestTag(tagsOf(source)), type, unseen, isLeftOut };
  });
}

/** The meshes of a model that are part of the level. */
export const meshesInUse = (entry: LevelEntry, model: LevelModel): ContentMesh[] =>
  labelMeshes(entry, model).flatMap(({ source, isLeftOut }) => (isLeftOut ? [] : source));
