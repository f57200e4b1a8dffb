import { invert, multiply, type Matrix } from '../math/matrix.js';
import type { Socket } from './level.js';
import type { LevelModel, ModelMesh } from './model.js';
import { inherit, uniqueNames } from './node-labels.js';

/** A mesh is known by the names of this many of the nodes above it. */
const MAX_GROUPS = 8;

/** The indices of the nodes that have a mesh, or have one below them. */
function nodesWithMeshes({ nodes, meshes }: LevelModel): Set<number> {
  const found = new Set<number>();
  for (const mesh of meshes)
    for (let node: number | undefined = mesh.node; node !== undefined && !found.has(node); node = nodes[node].parent)
      found.add(node);
  return found;
}

/** A model's empty nodes, by the index of the mesh that each goes with. The first mesh gets those that have none. */
export function socketsByMesh(model: LevelModel, meshes: readonly ModelMesh[], toWorld: Matrix): Map<number, Socket[]> {
  const [{ nodes }, byMesh] = [model, new Map<number, Socket[]>()];
  if (!nodes.some(({ socket }) => socket)) return byMesh;
  const filled = nodesWithMeshes(model);
  const empties = [...nodes.keys()].filter((index) => nodes[index].socket && !filled.has(index));
  const meshOfNode = new Map(meshes.map(({ node }, index) => [nodes[node], index]));
  const owners = inherit(nodes, (node) => meshOfNode.get(node));
  const names = uniqueNames(empties.map((index) => nodes[index].name));
  for (const [i, index] of empties.entries()) {
    const owner = owners[index];
    // A mesh that is scaled flat has no inverse.
    const toOwner = owner === undefined ? null : (invert(meshes[owner].matrix) as Matrix | null);
    const socket = { name: names[i], matrix: multiply(toOwner ?? toWorld, nodes[index].socket!), isLoose: !toOwner };
    if (!byMesh.has(owner ?? 0)) byMesh.set(owner ?? 0, []);
    byMesh.get(owner ?? 0)!.push(socket);
  }
  return byMesh;
}

/** Finds the names of the nodes above a mesh, nearest first. Meshes with one parent share one list. */
export function groupFinder({ nodes }: LevelModel): (mesh: ModelMesh) => string[] | undefined {
  const known = new Map<number, string[]>();
  return ({ node }) => {
    const { parent } = nodes[node];
    if (parent === undefined || known.has(parent)) return known.get(parent ?? -1);
    const names = [];
    for (let at: number | undefined = parent; at !== undefined && names.length < MAX_GROUPS; at = nodes[at].parent)
      names.push(nodes[at].name);
    return known.set(parent, names).get(parent);
  };
}
