import { add, cross, distance, dot, length, normalize, scale, subtract, type Vec3 } from '../math/vec3.js';
import { faceNormal, pointAt, type Shape } from './kit-mesh.js';
import { weld } from './weld.js';

/** A flat loop of edges that may be the edge of an opening. */
export interface Rim {
  centre: Vec3;
  /** Either way along its axis. */
  axis: Vec3;
  radius: number;
  /** The radius of the hole in its face, or else its own. */
  bore: number;
  /** Its area over that of its circumscribed circle. */
  fullness: number;
}

/** The cosine within which neighbouring triangles make one flat face. */
const COPLANAR = 0.9995;
/** A rectangle of about six to one has this fullness. */
const MIN_FULLNESS = 0.2;
const NEARLY_ROUND = 0.7;

const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** For the edge that leaves each corner, the triangle across it, or -1. */
function neighboursOf(corners: Uint32Array, vertexCount: number): Int32Array {
  const across = new Int32Array(corners.length).fill(-1);
  const latest = new Int32Array(vertexCount).fill(-1);
  const earlier = new Int32Array(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    earlier[corner] = latest[corners[corner]];
    latest[corners[corner]] = corner;
  }
  for (let corner = 0; corner < corners.length; corner++) {
    let twin = latest[corners[nextCorner(corner)]];
    while (twin >= 0 && corners[nextCorner(twin)] !== corners[corner]) twin = earlier[twin];
    if (twin >= 0) across[corner] = Math.floor(twin / 3);
  }
  return across;
}

/** Chains edges, each given by the corner that it leaves, into closed loops of vertices. */
function loopsOf(edges: number[], corners: Uint32Array): number[][] {
  const next = new Map(edges.map((corner) => [corners[corner], corners[nextCorner(corner)]]));
  const loops: number[][] = [];
  for (const start of next.keys()) {
    const loop: number[] = [];
    let vertex = start;
    for (let to = next.get(vertex); to !== undefined; to = next.get(vertex)) {
      next.delete(vertex);
      loop.push(vertex);
      vertex = to;
    }
    if (vertex === start && loop.length > 3) loops.push(loop);
  }
  return loops;
}

function rimOf(points: Vec3[]): Rim[] {
  const [first] = points;
  const fans = points.map((point, i) =>
    cross(subtract(point, first), subtract(points[(i + 1) % points.length], first)),
  );
  const sum = fans.reduce(add);
  if (length(sum) === 0) return [];
  const axis = normalize(sum);
  const weighted = fans.map((fan, i) =>
    scale(add(add(first, points[i]), points[(i + 1) % points.length]), dot(fan, axis)),
  );
  const centre = scale(weighted.reduce(add), 1 / (3 * length(sum)));
  const radius = points.reduce((most, point) => Math.max(most, distance(point, centre)), 0);
  const fullness = length(sum) / (2 * Math.PI * radius ** 2);
  const isFlat = points.every((point) => Math.abs(dot(subtract(point, centre), axis)) < 0.03 * radius);
  // The flat top of a hexagonal tee or bend is a face too, but its outline turns inward. A fluted pipe's does so as
  // well, and is told by how nearly it fills its circle.
  const isConvex = points.every((point, i) => {
    const [before, after] = [subtract(point, points.at(i - 1)!), subtract(points[(i + 1) % points.length], point)];
    return dot(cross(before, after), axis) > -0.02 * length(before) * length(after);
  });
  return isFlat && fullness > MIN_FULLNESS && (isConvex || fullness > NEARLY_ROUND)
    ? [{ centre, axis, radius, bore: radius, fullness }]
    : [];
}

/** The loops where the surface ends, and the outlines of its flat faces, largest first. */
export function findRims(shape: Shape): Rim[] {
  const welded = weld(shape.positions);
  const corners = shape.indices.map((vertex) => welded[vertex]);
  const across = neighboursOf(corners, welded.length);
  const rimsOf = (edges: number[]): Rim[] =>
    loopsOf(edges, corners).flatMap((loop) => rimOf(loop.map((vertex) => pointAt(shape.positions, vertex))));
  const open: number[] = [];
  across.forEach((triangle, corner) => triangle < 0 && open.push(corner));
  const rims = rimsOf(open);

  const normals = Array.from({ length: corners.length / 3 }, (_, i) => normalize(faceNormal(shape, i * 3)));
  const faceOf = new Int32Array(normals.length).fill(-1);
  for (let seed = 0; seed < normals.length; seed++) {
    if (faceOf[seed] >= 0) continue;
    faceOf[seed] = seed;
    const [face, outline]: number[][] = [[seed], []];
    for (const triangle of face) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        const other = across[corner];
        if (other >= 0 && faceOf[other] < 0 && dot(normals[other], normals[seed]) > COPLANAR) {
          faceOf[other] = seed;
          face.push(other);
        } else if (other < 0 || faceOf[other] !== seed) outline.push(corner);
      }
    }
    // A lone quad is far more often a side of a tube than an end.
    if (face.length <= 2) continue;
    const [outer, ...holes] = rimsOf(outline).sort((a, b) => b.radius - a.radius);
    const hole = holes.find(({ centre }) => distance(centre, outer.centre) < 0.1 * outer.radius);
    if (outer) rims.push({ ...outer, bore: (hole ?? outer).radius });
  }
  return rims.sort((a, b) => b.radius - a.radius);
}
