import type { Geometry, SubMesh } from '../level/level.js';
import type { LevelModel, ModelMesh } from '../level/model.js';
import { compact } from './kit-mesh.js';
import { emptySlabs, includeVertex, overlapOf, thicknessOf, unionOf, type Slabs } from './slabs.js';
import { weld } from './weld.js';

/** Surfaces that are nearer than this share of the thinner one's thickness are one object. */
const NEAR = 0.15;
/** A mesh of more objects than this is foliage or a soup of triangles, and stays whole. */
const MAX_OBJECTS = 500;
const PIECE_NAME = /^(.*) \(piece \d+\)$/s;

/** For each vertex, one that stands for all that are joined to it by triangles. */
function islandsOf({ positions, indices }: Geometry): Uint32Array {
  const roots = weld(positions);
  function rootOf(vertex: number): number {
    while (roots[vertex] !== vertex) vertex = roots[vertex] = roots[roots[vertex]];
    return vertex;
  }
  for (let first = 0; first < indices.length; first += 3) {
    const root = rootOf(indices[first]);
    roots[rootOf(indices[first + 1])] = root;
    roots[rootOf(indices[first + 2])] = root;
  }
  for (let vertex = 0; vertex < roots.length; vertex++) roots[vertex] = rootOf(vertex);
  return roots;
}

interface Cluster {
  islands: number[];
  slabs: Slabs;
}

function clustersOf({ positions, indices }: Geometry, islands: Uint32Array): Cluster[] {
  if (indices.every((vertex) => islands[vertex] === islands[indices[0]])) return [];
  const slabsByIsland = new Map<number, Slabs>();
  for (let first = 0; first < indices.length; first += 3) {
    if (!slabsByIsland.has(islands[indices[first]])) slabsByIsland.set(islands[indices[first]], emptySlabs());
  }
  islands.forEach((island, vertex) => {
    const slabs = slabsByIsland.get(island);
    if (slabs) includeVertex(slabs, positions, vertex);
  });
  const areNear = (a: Slabs, b: Slabs): boolean => overlapOf(a, b) >= -NEAR * Math.min(thicknessOf(a), thicknessOf(b));
  const clusters: Cluster[] = [];
  for (const [island, slabs] of slabsByIsland) {
    let grown: Cluster = { islands: [island], slabs };
    for (let at; (at = clusters.findIndex((other) => areNear(other.slabs, grown.slabs))) >= 0;) {
      const [other] = clusters.splice(at, 1);
      for (const one of grown.islands) other.islands.push(one);
      grown = { islands: other.islands, slabs: unionOf(other.slabs, grown.slabs) };
    }
    if (clusters.push(grown) > MAX_OBJECTS) return [];
  }
  return clusters;
}

const known = new WeakMap<Geometry, Geometry[]>();

function splitGeometry(geometry: Geometry): Geometry[] {
  const { indices, surfaces = [{ start: 0, count: indices.length }] } = geometry;
  const islands = islandsOf(geometry);
  const clusters = clustersOf(geometry, islands);
  if (clusters.length < 2) return [geometry];
  const objects = clusters.map(() => ({ corners: [] as number[], surfaces: [] as SubMesh[] }));
  const objectOf = new Map(clusters.flatMap((cluster, i) => cluster.islands.map((island) => [island, objects[i]])));
  for (const surface of surfaces) {
    const starts = objects.map(({ corners }) => corners.length);
    for (let at = surface.start; at < surface.start + surface.count; at++)
      objectOf.get(islands[indices[at]])!.corners.push(indices[at]);
    objects.forEach(({ corners, surfaces: own }, i) => {
      if (corners.length > starts[i]) own.push({ ...surface, start: starts[i], count: corners.length - starts[i] });
    });
  }
  return objects.map(({ corners, surfaces }) => ({ ...compact(geometry, new Uint32Array(corners)), surfaces }));
}

/** The objects that stand apart in a mesh, as in a kit that was exported as one. Most meshes are a single object. */
export function splitMesh(mesh: ModelMesh): ModelMesh[] {
  const pieces = known.get(mesh.geometry) ?? known.set(mesh.geometry, splitGeometry(mesh.geometry)).get(mesh.geometry)!;
  if (pieces.length === 1) return [mesh];
  return pieces.map((geometry, i) => ({ ...mesh, geometry, name: `${mesh.name} (piece ${i + 1})` }));
}

/** The mesh, or the piece of one, that a kit file names. */
export function findMesh({ meshes }: LevelModel, name: string): ModelMesh | undefined {
  const named = (among: ModelMesh[], wanted?: string): ModelMesh | undefined =>
    among.find((mesh) => mesh.name === wanted);
  const whole = named(meshes, PIECE_NAME.exec(name)?.[1]);
  return named(meshes, name) ?? (whole && named(splitMesh(whole), name));
}
