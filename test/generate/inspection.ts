import { meshBounds } from '../../src/level/mesh-bounds.js';
import { expand } from '../../src/math/bounds.js';
import { transformPoint } from '../../src/math/matrix.js';
import { SpatialIndex } from '../../src/math/spatial-index.js';
import { cross, dot, length, scale, subtract } from '../../src/math/vec3.js';

/** Metres within which two things touch. Positions are single precision, and pieces are measured to the millimetre. */
export const TOUCH = 0.0015;

export const overlap = (a, b) =>
  [0, 1, 2].every((axis) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]) > TOUCH);

/** Finds the items whose `min` and `max` overlap a box. */
export function indexOf(items) {
  const index = new SpatialIndex();
  for (const bounds of items) index.add({ bounds });
  return (box) => index.search(box).flatMap(({ bounds: item }) => (overlap(item, box) ? [item] : []));
}

export function trianglesOf({ positions, indices }, matrix) {
  const pointAt = (vertex) => [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]];
  const triangles = [];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [pointAt(indices[i]), pointAt(indices[i + 1]), pointAt(indices[i + 2])];
    triangles.push(matrix ? corners.map((corner) => transformPoint(matrix, corner)) : corners);
  }
  return triangles;
}

export const areaVector = ([a, b, c]) => scale(cross(subtract(b, a), subtract(c, a)), 0.5);

export const volumeOf = (triangles) => triangles.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);

/** Whether each edge is used as often one way as the other. */
export function isClosed({ indices }) {
  const uses = new Map();
  for (let i = 0; i < indices.length; i++) {
    const [from, to] = [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
    const key = Math.min(from, to) * 2 ** 20 + Math.max(from, to);
    uses.set(key, (uses.get(key) ?? 0) + (from < to ? 1 : -1));
  }
  return [...uses.values()].every((count) => count === 0);
}

const boxOf = (corners) => ({
  min: [0, 1, 2].map((axis) => Math.min(corners[0][axis], corners[1][axis], corners[2][axis])),
  max: [0, 1, 2].map((axis) => Math.max(corners[0][axis], corners[1][axis], corners[2][axis])),
});

/** The faces of walls, slabs and trim, each a rectangle of two triangles, with the way that it looks. */
export function facesOf(meshes) {
  return meshes.flatMap(({ name, geometry }) =>
    trianglesOf(geometry).flatMap((corners, index) => {
      if (index % 2 === 1) return [];
      const normal = areaVector(corners);
      const axis = normal.findIndex((value) => value !== 0);
      return [{ name, axis, sign: Math.sign(normal[axis]), ...boxOf(corners) }];
    }),
  );
}

/** A face as a thin box that reaches from `from` to `to` metres in front of it. */
export function slabAt({ axis, sign, min, max }, from, to) {
  const ends = [min[axis] + sign * from, min[axis] + sign * to];
  return { min: min.with(axis, Math.min(...ends)), max: max.with(axis, Math.max(...ends)) };
}

/** The area of a face that other faces cover. They must not overlap each other. */
export function coveredArea(face, others) {
  const [u, v] = [(face.axis + 1) % 3, (face.axis + 2) % 3];
  const shared = (other, axis) => Math.min(face.max[axis], other.max[axis]) - Math.max(face.min[axis], other.min[axis]);
  return others.reduce((sum, other) => sum + Math.max(0, shared(other, u)) * Math.max(0, shared(other, v)), 0);
}

export const boxed = (mesh) => ({ ...mesh, ...meshBounds(mesh) });

/** The pairs of a piece's triangles that look the same way from one plane and overlap, with their middles. */
export function flickersIn(geometry) {
  const faces = trianglesOf(geometry).map((corners) => {
    const area = areaVector(corners);
    return { corners, normal: scale(area, 1 / length(area)), ...expand(boxOf(corners), 0.002) };
  });
  const near = indexOf(faces);
  const isApart = ({ corners, normal }, other) =>
    corners.some((from, i) => {
      const outward = cross(subtract(corners[(i + 1) % 3], from), normal);
      return other.corners.every((point) => dot(subtract(point, from), outward) > -TOUCH * length(outward));
    });
  return faces.flatMap((face) =>
    near(face)
      .filter((other) => other !== face && dot(face.normal, other.normal) > 0.99999)
      .filter((other) => Math.abs(dot(face.normal, subtract(other.corners[0], face.corners[0]))) < 5e-4)
      .filter((other) => !isApart(face, other) && !isApart(other, face))
      .map(() => face),
  );
}
