import type { FlatMesh } from './flat-mesh.js';

/** A UV island: triangles that share vertices, and so stay together in a lightmap. Pairs hold U and V. */
export interface Chart {
  min: [number, number];
  max: [number, number];
  /** The size of the chart on the surface, in metres. */
  metres: [number, number];
}

export interface Charts {
  charts: Chart[];
  /** For each vertex, its index in `charts`. */
  chartOf: Uint32Array;
}

/** Labels each vertex with the lowest vertex of its connected component, by union-find. */
function findRoots(indices: FlatMesh['indices'], vertexCount: number): Uint32Array {
  const parents = new Uint32Array(vertexCount).map((_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (let first = 0; first < indices.length; first += 3) {
    const a = rootOf(indices[first]);
    const b = rootOf(indices[first + 1]);
    const c = rootOf(indices[first + 2]);
    parents[a] = parents[b] = parents[c] = Math.min(a, b, c);
  }
  return parents.map((_, vertex) => rootOf(vertex));
}

/** Sets each chart's `metres` from the mean stretch of its triangles. */
function measure({ charts, chartOf }: Charts, { positions, indices }: FlatMesh, uvs: Float32Array): void {
  const areas = new Float64Array(charts.length);
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first];
    const b = indices[first + 1];
    const c = indices[first + 2];
    const uToB = uvs[b * 2] - uvs[a * 2];
    const vToB = uvs[b * 2 + 1] - uvs[a * 2 + 1];
    const uToC = uvs[c * 2] - uvs[a * 2];
    const vToC = uvs[c * 2 + 1] - uvs[a * 2 + 1];
    let alongU = 0;
    let alongV = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = positions[b * 3 + axis] - positions[a * 3 + axis];
      const toC = positions[c * 3 + axis] - positions[a * 3 + axis];
      alongU += (toB * vToC - toC * vToB) ** 2;
      alongV += (toC * uToB - toB * uToC) ** 2;
    }
    const { metres } = charts[chartOf[a]];
    metres[0] += Math.sqrt(alongU);
    metres[1] += Math.sqrt(alongV);
    areas[chartOf[a]] += Math.abs(uToB * vToC - uToC * vToB);
  }
  charts.forEach(({ min, max, metres }, chart) => {
    for (const axis of [0, 1]) metres[axis] *= areas[chart] > 0 ? (max[axis] - min[axis]) / areas[chart] : 0;
  });
}

/** Splits a mesh at its seams and hard edges. `uvs` lay each part flat, in any unit. */
export function findCharts(mesh: FlatMesh, uvs: Float32Array): Charts {
  const roots = findRoots(mesh.indices, uvs.length / 2);
  const charts: Chart[] = [];
  const chartOf = new Uint32Array(roots.length);
  for (let vertex = 0; vertex < roots.length; vertex++) {
    const u = uvs[vertex * 2];
    const v = uvs[vertex * 2 + 1];
    const isNew = roots[vertex] === vertex;
    chartOf[vertex] = isNew ? charts.push({ min: [u, v], max: [u, v], metres: [0, 0] }) - 1 : chartOf[roots[vertex]];
    const { min, max } = charts[chartOf[vertex]];
    min[0] = Math.min(min[0], u);
    min[1] = Math.min(min[1], v);
    max[0] = Math.max(max[0], u);
    max[1] = Math.max(max[1], v);
  }
  measure({ charts, chartOf }, mesh, uvs);
  return { charts, chartOf };
}
