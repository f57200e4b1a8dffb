import { joinMeshes, normalizeAll, type KitMesh } from './kit-mesh.js';

/** A position, a normal and a UV. */
type Vertex = number[];

/** The part of a mesh between two planes across Z. Triangles that cross one are cut. */
export function sliceMesh({ positions, normals, uvs, indices }: KitMesh, from: number, to: number): KitMesh {
  const vertices: Vertex[] = [];
  const known = new Map<string, number>();
  const triangles: number[] = [];
  const vertexAt = (i: number): Vertex => [
    ...positions.subarray(i * 3, i * 3 + 3),
    ...normals.subarray(i * 3, i * 3 + 3),
    ...uvs.subarray(i * 2, i * 2 + 2),
  ];
  /** The point at height `z` of the edge from one vertex to another. */
  function indexOf(a: number, b: number, z: number): number {
    const key = a === b ? `${a}` : `${Math.min(a, b)} ${Math.max(a, b)} ${z}`;
    if (!known.has(key)) {
      const [near, far] = [vertexAt(a), vertexAt(b)];
      const share = a === b ? 0 : (z - near[2]) / (far[2] - near[2]);
      known.set(key, vertices.push(near.map((value, i) => value + share * (far[i] - value))) - 1);
    }
    return known.get(key)!;
  }
  for (let first = 0; first < indices.length; first += 3) {
    const heights = [0, 1, 2].map((corner) => positions[indices[first + corner] * 3 + 2]);
    if (Math.max(...heights) <= from || Math.min(...heights) >= to) continue;
    const outline: number[] = [];
    heights.forEach((z, corner) => {
      const [a, b, next] = [indices[first + corner], indices[first + ((corner + 1) % 3)], heights[(corner + 1) % 3]];
      if (z >= from && z <= to) outline.push(indexOf(a, a, z));
      for (const plane of z < next ? [from, to] : [to, from]) {
        if (Math.min(z, next) < plane && plane < Math.max(z, next)) outline.push(indexOf(a, b, plane));
      }
    });
    for (let i = 2; i < outline.length; i++) triangles.push(outline[0], outline[i - 1], outline[i]);
  }
  const column = (start: number, end: number): Float32Array =>
    new Float32Array(vertices.flatMap((vertex) => vertex.slice(start, end)));
  return {
    positions: column(0, 3),
    normals: normalizeAll(column(3, 6)),
    uvs: column(6, 8),
    indices: new Uint32Array(triangles),
  };
}

/** An arc from the origin along +Z, which curves toward (cos `toward`, sin `toward`). */
export interface Arc {
  angle: number;
  radius: number;
  toward: number;
}

/** Bends a straight's plain middle round an arc, in steps of at most `stepAngle`. A short middle is repeated. */
export function bendMesh(
  mesh: KitMesh,
  [from, to]: [number, number],
  { angle, radius, toward }: Arc,
  stepAngle: number,
): KitMesh {
  const repeats = Math.min(16, Math.max(1, Math.round((angle * radius) / (to - from))));
  const used = Math.min(to - from, (angle * radius) / repeats);
  const steps = Math.ceil(angle / repeats / stepAngle);
  const bands = Array.from({ length: steps }, (_, i) =>
    sliceMesh(mesh, from + (used * i) / steps, from + (used * (i + 1)) / steps),
  );
  const straight = joinMeshes(bands);
  const [inX, inY] = [Math.cos(toward), Math.sin(toward)];
  const copies = Array.from({ length: repeats }, (_, repeat) => {
    const [positions, normals] = [straight.positions.slice(), straight.normals.slice()];
    for (let at = 0; at < positions.length; at += 3) {
      const turned = (angle * (repeat + (positions[at + 2] - from) / used)) / repeats;
      const [cos, sin] = [Math.cos(turned), Math.sin(turned)];
      const arm = radius - positions[at] * inX - positions[at + 1] * inY;
      positions.set([positions[at] + arm * (1 - cos) * inX, positions[at + 1] + arm * (1 - cos) * inY, arm * sin], at);
      const [inward, along] = [normals[at] * inX + normals[at + 1] * inY, normals[at + 2]];
      const shift = inward * (cos - 1) + along * sin;
      normals.set([normals[at] + shift * inX, normals[at + 1] + shift * inY, along * cos - inward * sin], at);
    }
    return { ...straight, positions, normals };
  });
  return joinMeshes(copies);
}
