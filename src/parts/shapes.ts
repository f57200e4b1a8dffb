import { frame, placement, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { cross, distance, heading, lerp, normalize, subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import type { PartMesh } from './part-mesh.js';
import { SQUARE, type Corner } from './profiles.js';
import { roundFromUnderside } from './sides.js';

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  uv: [u: number, v: number];
}

/** A part while it is being modelled. */
export interface Shape {
  vertices: Vertex[];
  indices: number[];
}

/** A point of the outline that a lathe turns about Z. */
export type LathePoint = [radius: number, z: number];

/** Faces that meet at less than about 40° are shaded as one curve. */
const SMOOTH_COSINE = 0.76;

export function merge(...shapes: Shape[]): Shape {
  const merged: Shape = { vertices: [], indices: [] };
  for (const { vertices, indices } of shapes) {
    const first = merged.vertices.length;
    for (let i = 0; i < indices.length; i++) merged.indices.push(first + indices[i]);
    merged.vertices.push(...vertices);
  }
  return merged;
}

/** Moves and turns a shape. The matrix must not stretch it. */
export function moved({ vertices, indices }: Shape, matrix: Matrix): Shape {
  const move = ({ position, normal, uv }: Vertex): Vertex => ({
    position: transformPoint(matrix, position),
    normal: normalize(transformDirection(matrix, normal)),
    uv,
  });
  return { vertices: vertices.map(move), indices };
}

export const shifted = (shape: Shape, by: Vec3): Shape => moved(shape, placement(by));

/** Copies spaced evenly about Z, turned by half a step so that none lies on the Y axis. */
export const repeatedRound = (shape: Shape, count: number): Shape =>
  merge(
    ...Array.from({ length: count }, (_, i) => moved(shape, placement([0, 0, 0], [0, 0, ((i + 0.5) * 360) / count]))),
  );

/** A flat convex face, from corners that run counter-clockwise. */
export function face(corners: Vec3[]): Shape {
  const [first, second] = corners;
  const normal = normalize(cross(subtract(second, first), subtract(corners[2], first)));
  // V runs along Z on every wall, as it does on a turned part.
  const [u, v] = [0, 1, 2]
    .sort((a, b) => Math.abs(normal[a]) - Math.abs(normal[b]))
    .slice(0, 2)
    .sort();
  return {
    vertices: corners.map((position) => ({ position, normal, uv: [position[u], position[v]] })),
    indices: corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2]),
  };
}

/** The side faces of a counter-clockwise polygon extruded along Z. */
export function walls(corners: Corner[], from: number, to: number): Shape {
  const wall = (corner: Corner, i: number): Shape => {
    const next = corners[(i + 1) % corners.length];
    // prettier-ignore
    return face([[...corner, from], [...next, from], [...next, to], [...corner, to]]);
  };
  return merge(...corners.map(wall));
}

/** The two end caps of a convex polygon extruded along Z. */
export const lids = (corners: Corner[], from: number, to: number): Shape =>
  merge(face(corners.map(([x, y]): Vec3 => [x, y, from]).reverse()), face(corners.map(([x, y]) => [x, y, to])));

export const prism = (corners: Corner[], from: number, to: number): Shape =>
  merge(walls(corners, from, to), lids(corners, from, to));

export const rectangle = (width: number, height: number, [x, y]: Corner = [0, 0]): Corner[] =>
  SQUARE.map((corner) => [x + corner[0] * width, y + corner[1] * height]);

export const regularPolygon = (radius: number, sides: number): Corner[] =>
  Array.from({ length: sides }, (_, i) => roundFromUnderside(i / sides).map((value) => value * radius) as Corner);

export const box = ([x, y, z]: Vec3, centre: Vec3 = [0, 0, 0]): Shape =>
  shifted(prism(rectangle(x, y), -z / 2, z / 2), centre);

/** Lays a shape that runs along Z between two points, with its Y as near to the part's Y as it can be. */
export function between(from: Vec3, to: Vec3, shapeOf: (half: number) => Shape): Shape {
  const along = heading(from, to);
  return moved(shapeOf(distance(from, to) / 2), frame(lerp(from, to, 0.5), along, uprightTo(along)));
}

export const bar = (from: Vec3, to: Vec3, width: number, height: number): Shape =>
  between(from, to, (half) => box([width, height, 2 * half]));

/** A bar with no end faces, for where other solids cover them. */
export const openBar = (from: Vec3, to: Vec3, width: number, height: number): Shape =>
  between(from, to, (half) => walls(rectangle(width, height), -half, half));

function disc(radius: number, z: number, sides: number, facesBack: boolean): Shape {
  const corners = regularPolygon(radius, sides).map(([x, y]): Vec3 => [x, y, z]);
  return face(facesBack ? corners.reverse() : corners);
}

/** Revolves an outline about Z by `turns` of a circle, starting at -Y. The outline runs from -Z to +Z. */
export function lathe(outline: LathePoint[], sides: number, turns = 1, smoothCosine = SMOOTH_COSINE): Shape {
  const slopes = outline.slice(1).map(([radius, z], i) => normalize([z - outline[i][1], 0, outline[i][0] - radius]));
  const shadingAt = (own: Vec3, other: Vec3 | undefined): Vec3 =>
    other && own[0] * other[0] + own[2] * other[2] > smoothCosine ? normalize(lerp(own, other, 0.5)) : own;
  const widest = Math.max(...outline.map(([radius]) => radius));
  const steps = Math.round(sides * turns);
  const ways = Array.from({ length: steps + 1 }, (_, i) => roundFromUnderside((i % sides) / sides));
  const ring = ([radius, z]: LathePoint, [outward, , ahead]: Vec3, v: number): Vertex[] =>
    ways.map((way, i) => ({
      position: [way[0] * radius, way[1] * radius, z],
      normal: [way[0] * outward, way[1] * outward, ahead],
      uv: [(2 * Math.PI * widest * i) / sides, v],
    }));

  let travelled = 0;
  const strip = (slope: Vec3, i: number): Shape => {
    const [from, to] = [outline[i], outline[i + 1]];
    const start = travelled;
    travelled += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (from[1] === to[1] && from[0] * to[0] === 0) return disc(from[0] + to[0], from[1], sides, from[0] === 0);
    const indices: number[] = [];
    for (let near = 0, far = steps + 1; near < steps; near++, far++) {
      if (from[0] > 0) indices.push(near, near + 1, far + 1);
      if (to[0] > 0) indices.push(near, far + 1, far);
    }
    const first = ring(from, shadingAt(slope, slopes[i - 1]), start);
    return { vertices: [...first, ...ring(to, shadingAt(slope, slopes[i + 1]), travelled)], indices };
  };
  return merge(...slopes.map(strip));
}

/** A lathe of a casting with few segments, which shades as one curve across turns of up to about 65°. */
export const casting = (outline: LathePoint[], sides: number): Shape => lathe(outline, sides, 1, 0.42);

/** A cylinder about Z with both ends closed. */
export const closedCylinder = (radius: number, from: number, to: number, sides: number): Shape =>
  lathe([[0, from], [radius, from], [radius, to], [0, to]], sides); // prettier-ignore

/** Completes an outline by mirroring its -Z half about z = 0. */
export const symmetric = (half: LathePoint[]): LathePoint[] => [
  ...half,
  ...half.flatMap(([radius, z]): LathePoint[] => (z === 0 ? [] : [[radius, -z]])).reverse(),
];

/** Part of an ellipse round `centre`, between two angles in degrees: -90 points to -Z, and 0 away from the axis. */
export function arc(centre: LathePoint, radii: LathePoint, [from, to]: [number, number], steps: number): LathePoint[] {
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / steps) * Math.PI) / 180;
    const radius = centre[0] + radii[0] * Math.cos(angle);
    return [radius < 1e-9 ? 0 : radius, centre[1] + radii[1] * Math.sin(angle)];
  });
}

/** Replaces a shape's normals, which need not be of unit length. */
export const withNormals = ({ vertices, indices }: Shape, normalOf: (vertex: Vertex) => Vec3): Shape => ({
  vertices: vertices.map((vertex) => ({ ...vertex, normal: normalize(normalOf(vertex)) })),
  indices,
});

/** Replaces a shape's UVs with those of a picture. */
export const mapped = ({ vertices, indices }: Shape, uvOf: (vertex: Vertex) => Vertex['uv']): Shape => ({
  vertices: vertices.map((vertex) => ({ ...vertex, uv: uvOf(vertex) })),
  indices,
});

/** Vertices whose numbers agree to a millionth are one. */
const WELD_GAP = 1e-6;

const areNear = (a: Vec3, b: Vec3): boolean =>
  Math.abs(a[0] - b[0]) < WELD_GAP && Math.abs(a[1] - b[1]) < WELD_GAP && Math.abs(a[2] - b[2]) < WELD_GAP;

const isSameVertex = (a: Vertex, b: Vertex): boolean =>
  Math.abs(a.uv[0] - b.uv[0]) < WELD_GAP &&
  Math.abs(a.uv[1] - b.uv[1]) < WELD_GAP &&
  areNear(a.normal, b.normal) &&
  areNear(a.position, b.position);

/** The same for vertices that are one, unless they differ and lie on its threshold. The factors only mix the axes. */
const hashOf = ({ position, normal }: Vertex): number =>
  (position[0] * 73_856.1 + position[1] * 19_349.7 + position[2] * 83_492.3 + normal[0] * 311.3 + normal[2] * 757.7 + 0.37) | 0; // prettier-ignore

/** Converts a shape to flat arrays, and welds identical vertices. */
export function toPartMesh({ vertices, indices }: Shape): PartMesh {
  const kept: Vertex[] = [];
  const byHash = new Map<number, number>();
  function weld(vertex: Vertex): number {
    let hash = hashOf(vertex);
    for (let known; (known = byHash.get(hash)) !== undefined; hash++)
      if (isSameVertex(kept[known], vertex)) return known;
    byHash.set(hash, kept.length);
    return kept.push(vertex) - 1;
  }
  const welded = new Int32Array(vertices.length).fill(-1);
  const corners = new Uint32Array(indices.length);
  for (let i = 0; i < corners.length; i++) {
    const at = indices[i];
    corners[i] = welded[at] < 0 ? (welded[at] = weld(vertices[at])) : welded[at];
  }
  const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * kept.length));
  kept.forEach(({ position, normal, uv }, i) => {
    positions.set(position, 3 * i);
    normals.set(normal, 3 * i);
    uvs.set(uv, 2 * i);
  });
  return { positions, normals, uvs, indices: corners };
}
