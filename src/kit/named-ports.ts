import type { LevelModel } from '../level/model.js';
import { boundsOfPositions } from '../math/bounds.js';
import { translationOf, type Matrix } from '../math/matrix.js';
import { distance, dot, lerp, negate, normalize, subtract, type Vec3 } from '../math/vec3.js';
import { ancestorsOf, type PartGroup } from './part-group.js';
import { openingAt, type Opening } from './openings.js';
import { overlapOf, slabsOf } from './slabs.js';
import { wordsOf } from './words.js';

const PORT_WORDS = ['port', 'socket', 'snap', 'connector'];

/** The empty nodes that are named as ports. */
export function portNodesOf({ nodes, meshes }: LevelModel): { parent?: number; matrix: Matrix }[] {
  const withMeshes = new Set(meshes.flatMap(({ node }) => ancestorsOf(nodes, node)));
  return nodes.flatMap(({ name, parent, matrix }, node) =>
    matrix && !withMeshes.has(node) && wordsOf(name).some((word) => PORT_WORDS.includes(word))
      ? { parent, matrix }
      : [],
  );
}

/** An empty's position is the port's. Of its six axes, the port faces along the one that best leaves the part. */
function portAt(matrix: Matrix, { shape, openings }: PartGroup): Opening {
  const at = translationOf(matrix);
  const found = openings.find((opening) => distance(opening.at, at) < opening.face / 2);
  if (found) return { ...found, at };
  const { min, max } = boundsOfPositions(shape.positions);
  const outward = subtract(at, lerp(min, max, 0.5));
  const axes = [0, 4, 8].map((start) => normalize(matrix.slice(start, start + 3) as Vec3));
  const facing = axes
    .flatMap((axis) => [axis, negate(axis)])
    .reduce((a, b) => (dot(b, outward) > dot(a, outward) ? b : a));
  return openingAt(shape, at, facing);
}

/** Replaces the openings of each part that has named ports. A port belongs to the nearest of its closest relatives. */
export function applyNamedPorts(model: LevelModel, groups: PartGroup[]): void {
  const named = new Map<PartGroup, Opening[]>();
  for (const { parent, matrix } of groups.length > 0 ? portNodesOf(model) : []) {
    const under = (node: number): PartGroup[] =>
      groups.filter(({ meshes }) => meshes.some((mesh) => ancestorsOf(model.nodes, mesh.node).includes(node)));
    const relatives =
      ancestorsOf(model.nodes, parent)
        .map(under)
        .find(({ length }) => length > 0) ?? groups;
    const point = slabsOf(translationOf(matrix));
    const owner = relatives.reduce((a, b) => (overlapOf(b.slabs, point) > overlapOf(a.slabs, point) ? b : a));
    named.set(owner, [...(named.get(owner) ?? []), portAt(matrix, owner)]);
  }
  for (const [group, openings] of named) Object.assign(group, { openings, hasNamedPorts: true });
}
