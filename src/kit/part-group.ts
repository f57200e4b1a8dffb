import type { ModelMesh, ModelNode } from '../level/model.js';
import { faceNormal, shapeOfMeshes, type Shape } from './kit-mesh.js';
import { findOpenings, type Opening } from './openings.js';
import { lengthOf, slabsOf, type Slabs } from './slabs.js';

/** The meshes of a file that make one part. */
export interface PartGroup {
  name: string;
  meshes: ModelMesh[];
  lods: ModelMesh[][];
  shape: Shape;
  slabs: Slabs;
  openings: Opening[];
  isBroken: boolean;
  hasNamedPorts?: boolean;
}

/** A part that is smaller than this has collapsed to a point. */
const NO_SIZE = 1e-5;

function hasArea(shape: Shape): boolean {
  for (let first = 0; first < shape.indices.length; first += 3) if (faceNormal(shape, first).some(Boolean)) return true;
  return false;
}

export function groupOf(name: string, meshes: ModelMesh[], lods: ModelMesh[][] = []): PartGroup {
  const shape = shapeOfMeshes(meshes);
  const slabs = slabsOf(shape.positions);
  const isBroken = lengthOf(slabs) < NO_SIZE || !hasArea(shape);
  return { name, meshes, lods, shape, slabs, openings: isBroken ? [] : findOpenings(shape), isBroken };
}

/** A node and all that it lies under, nearest first. */
export function ancestorsOf(nodes: ModelNode[], node: number | undefined): number[] {
  const line: number[] = [];
  for (; node !== undefined; node = nodes[node].parent) line.push(node);
  return line;
}
