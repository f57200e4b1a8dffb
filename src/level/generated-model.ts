import { generateLevel } from '../generate/generate-level.js';
import type { LevelPlan } from '../generate/plan.js';
import { frame } from '../math/matrix.js';
import { uprightTo } from '../math/vec3.js';
import type { GenerateSpec } from '../project/generate-settings.js';
import type { LevelModel, ModelMesh, ModelNode } from './model.js';

export interface GeneratedModel extends LevelModel {
  /** In the model's own space; `levelToWorld(entry)` places it. */
  plan: LevelPlan;
}

/** Only the last is kept: an undo history holds on to every spec that it has seen, and a model is many megabytes. */
let last: { spec: GenerateSpec; model: GeneratedModel } | undefined;

function toModel(spec: GenerateSpec): GeneratedModel {
  const level = generateLevel(spec);
  const nodes: ModelNode[] = [];
  const groups = new Map<string, number>();
  const meshes = level.meshes.map(({ name, group, geometry, matrix, isPipeWall, ceiling, look, piece }): ModelMesh => {
    if (!groups.has(group)) groups.set(group, nodes.push({ name: group }) - 1);
    const node = nodes.push({ name, parent: groups.get(group), tag: isPipeWall ? 'PipeWall' : undefined }) - 1;
    return { name, node, geometry, matrix, generated: { look, ceiling, piece } };
  });
  const [nodeOf, counts] = [new Map(meshes.map(({ name, node }) => [name, node])), new Map<string, number>()];
  for (const { mesh, point, direction } of level.plan.ports) {
    counts.set(mesh, (counts.get(mesh) ?? 0) + 1);
    const socket = frame(point, direction, uprightTo(direction));
    nodes.push({ name: `${mesh} port ${counts.get(mesh)}`, parent: nodeOf.get(mesh), socket });
  }
  return { nodes, meshes, sideFiles: [], warnings: [], plan: level.plan };
}

/** A generated level as if it had been read from a file, with a node for each room and hallway. Specs are treated as immutable. */
export function generatedModel(spec: GenerateSpec): GeneratedModel {
  if (last?.spec !== spec) last = { spec, model: toModel(spec) };
  return last.model;
}
