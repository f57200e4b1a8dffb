import type { FileSource, ModelMesh, ReadOptions } from '../../level/model.js';
import { readLevelFile } from '../../level/read-level-file.js';
import { transformPoint } from '../../math/matrix.js';
import { angleBetween, cross, distance, subtract, type Vec3 } from '../../math/vec3.js';
import { checkCount } from '../path-data.js';
import { edgeKey, EdgeGraph, type Vertex } from './edge-graph.js';

/** Radians within which two triangles lie in one plane. */
const FLAT = 0.01;

function cornersOf({ geometry: { positions, indices }, matrix }: ModelMesh, graph: EdgeGraph): Vertex[] {
  const known: Vertex[] = [];
  const pointAt = (index: number): Vec3 => [positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]];
  return Array.from(indices, (index) => (known[index] ??= graph.vertexAt(transformPoint(matrix, pointAt(index)))));
}

/** glTF holds only triangles, so an edge that is the longest side of two in one plane is taken for a quad's diagonal. */
function addSides(corners: Vertex[], graph: EdgeGraph, owner: string): void {
  const sides: [Vertex, Vertex][] = [];
  const normalByLongest = new Map<number, Vec3>();
  const diagonals = new Set<number>();
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    const own: [Vertex, Vertex][] = [
      [a, b],
      [b, c],
      [c, a],
    ];
    const lengths = own.map(([from, to]) => distance(from.point, to.point));
    const longest = edgeKey(...own[lengths.indexOf(Math.max(...lengths))]);
    const normal = cross(subtract(b.point, a.point), subtract(c.point, a.point));
    const neighbour = normalByLongest.get(longest);
    if (neighbour && angleBetween(neighbour, normal) < FLAT) diagonals.add(longest);
    normalByLongest.set(longest, normal);
    sides.push(...own);
  }
  for (const [from, to] of sides) if (!diagonals.has(edgeKey(from, to))) graph.add(from, to, owner);
}

/** The line primitives of a glTF or GLB file, or the sides of its faces. */
export async function readGltfEdges(
  file: string,
  source: FileSource,
  of: 'lines' | 'faces',
  options: ReadOptions,
): Promise<EdgeGraph> {
  const { meshes } = await readLevelFile(file, source, { ...options, lines: of === 'lines' });
  checkCount(file, 'edges', meshes.reduce((sum, { geometry }) => sum + geometry.indices.length, 0) / 2);
  const graph = new EdgeGraph(file);
  for (const mesh of meshes) {
    const corners = cornersOf(mesh, graph);
    if (of === 'faces') addSides(corners, graph, mesh.name);
    else for (let i = 0; i < corners.length; i += 2) graph.add(corners[i], corners[i + 1], mesh.name);
  }
  return graph;
}
