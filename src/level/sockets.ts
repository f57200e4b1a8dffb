import { invert, multiply, type Matrix } from '../math/matrix.js';
import type { Socket } from './level.js';
import type { LevelModel, ModelMesh } from './model.js';
import { inherit, uniqueNames } from './node-labels.js';

/** A model's empty nodes, by the index of the mesh that each goes with. The first mesh gets those that have none. */
export function socketsByMesh(
  { nodes }: LevelModel,
  meshes: readonly ModelMesh[],
  toWorld: Matrix,
): Map<number, Socket[]> {
  const byMesh = new Map<number, Socket[]>();
  const empties = [...nodes.keys()].filter((index) => nodes[index].socket);
  if (empties.length === 0) return byMesh;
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
