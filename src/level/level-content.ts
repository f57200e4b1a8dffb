import { SKY, type LevelEntry } from '../project/level-entry.js';
import { findCoarseLods } from './coarse-lods.js';
import type { Geometry } from './level.js';
import { lodOf } from './lod-name.js';
import type { LevelModel, ModelMesh, ModelNode } from './model.js';
import { inherit, labelledNode } from './node-labels.js';
import { splitByMaterial, type MaterialPart } from './split-by-material.js';
import { markOfMaterial, markOfNode, mayBeTrigger, proxiedName } from './unseen-names.js';
import type { NameMark, UnseenKind } from './unseen-names.js';

/** A mesh of a file, or the faces of one that have a special material, with what the file's conventions say of it. */
export interface ContentMesh extends ModelMesh, Pick<ModelNode, 'tag' | 'type'> {
  /** The special material that all its faces have. */
  material?: string;
  /** The file's mesh, if this is only a part of it. */
  whole?: ModelMesh;
  unseen?: UnseenKind;
}

const BOX_INDICES = 36;

function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
}

/** Finds the mark that a mesh gets from its node, or from the nodes above it. */
function nodeMarks({ nodes, meshes }: LevelModel): (mesh: ModelMesh) => NameMark | undefined {
  const hasMesh = new Set(meshes.map(({ node }) => nodes[node]));
  let names: Set<string | undefined> | undefined;
  const markOf = (name: string): NameMark | undefined => {
    const proxied = proxiedName(name)?.toLowerCase();
    if (proxied)
      names ??= new Set(nodes.flatMap((node) => [node.name.toLowerCase(), lodOf(node.name)?.stem.toLowerCase()]));
    return markOfNode(name) ?? (proxied && names!.has(proxied) ? 'collision' : undefined);
  };
  const byFormat = inherit(nodes, ({ unseen }) => unseen);
  // A group's name holds for all that is in it, but a visible mesh may be the child of a proxy.
  const byGroup = inherit(nodes, (node) => (hasMesh.has(node) ? undefined : markOf(node.name)));
  return ({ node, geometry }) => {
    const { name } = nodes[node];
    const isTriggerBox = geometry.indices.length === BOX_INDICES && mayBeTrigger(name);
    return byFormat[node] ?? markOf(name) ?? (isTriggerBox ? 'trigger' : byGroup[node]);
  };
}

/** A file with nothing to see was exported to be collided with, so its proxies, or else all its meshes, are the level. */
function keepSomething(meshes: ContentMesh[]): ContentMesh[] {
  if (meshes.some(({ unseen, type }) => !unseen && type !== SKY)) return meshes;
  const proxies = meshes.filter(({ unseen }) => unseen === 'collision');
  for (const mesh of proxies.length > 0 ? proxies : meshes) if (mesh.unseen !== 'lod') mesh.unseen = undefined;
  return meshes;
}

/** A model's meshes, with what the conventions of names and materials say of each. */
export function classify(model: LevelModel, labelledMaterials = new Set<string>()): ContentMesh[] {
  const describe = memoized((material: string) => ({ mark: markOfMaterial(material), ...labelledNode(material) }));
  const isNoDraw = (material: string): boolean => describe(material).mark === 'nodraw';
  const isSpecial = (material: string): boolean => {
    const { mark, tag, type } = describe(material);
    return labelledMaterials.has(material) || Boolean(tag ?? type ?? (mark && mark !== 'nodraw'));
  };
  const partsOf = memoized((geometry: Geometry): MaterialPart[] => splitByMaterial(geometry, isSpecial, isNoDraw));
  const hasToolMaterials = materialNamesOf(model.meshes).some((name) => isSpecial(name) || isNoDraw(name));
  const markOfMesh = memoized(nodeMarks(model));
  const coarse = findCoarseLods(
    model.nodes,
    model.meshes.filter((mesh) => !markOfMesh(mesh)),
  );

  return model.meshes.flatMap((mesh) => {
    const parts: MaterialPart[] = hasToolMaterials ? partsOf(mesh.geometry) : [{ geometry: mesh.geometry }];
    const meshMark = coarse.has(mesh) ? 'lod' : markOfMesh(mesh);
    return parts.map(({ material, geometry }): ContentMesh => {
      const { mark: materialMark, tag, type } = describe(material ?? '');
      const mark = meshMark ?? materialMark;
      const isPart = parts.length > 1;
      return {
        name: isPart && material ? `${mesh.name} (${material})` : mesh.name,
        node: mesh.node,
        geometry,
        matrix: mesh.matrix,
        material,
        whole: isPart ? mesh : undefined,
        tag,
        type: type ?? (mark === 'sky' ? SKY : undefined),
        unseen: mark === 'sky' ? undefined : mark === 'nodraw' ? 'tool' : mark,
      };
    });
  });
}

const classified = new WeakMap<LevelModel, Map<string, ContentMesh[]>>();

/** All the meshes of a level's model, seen or not. Only a file has conventions to follow. */
export function contentOf(
  { file, materialTags, materialTypes }: LevelEntry,
  model: LevelModel,
): readonly ContentMesh[] {
  if (file === undefined) return model.meshes;
  const materials = Object.keys({ ...materialTags, ...materialTypes }).sort();
  const key = JSON.stringify(materials);
  const byMaterials = classified.get(model) ?? new Map<string, ContentMesh[]>();
  if (!byMaterials.has(key))
    classified.set(model, byMaterials.set(key, keepSomething(classify(model, new Set(materials)))));
  return byMaterials.get(key)!;
}

/** The names of the materials that some faces have, in file order. */
export function materialNamesOf(meshes: readonly Pick<ModelMesh, 'geometry'>[]): string[] {
  const names = new Set<string>();
  for (const { geometry } of meshes)
    for (const { materialName } of geometry.surfaces ?? []) if (materialName !== undefined) names.add(materialName);
  return [...names];
}
