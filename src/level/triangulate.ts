import earcut from 'earcut';

/** Newell's normal, which holds for concave and slightly bent polygons. */
function polygonNormal(positions: Float64Array, vertices: number[], count: number): [number, number, number] {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 0, from = vertices[count - 1] * 3; i < count; i++) {
    const to = vertices[i] * 3;
    x += (positions[from + 1] - positions[to + 1]) * (positions[from + 2] + positions[to + 2]);
    y += (positions[from + 2] - positions[to + 2]) * (positions[from] + positions[to]);
    z += (positions[from] - positions[to]) * (positions[from + 1] + positions[to + 1]);
    from = to;
  }
  return [x, y, z];
}

const TRIANGLE = [0, 1, 2];
const QUAD_FROM_FIRST = [0, 1, 2, 0, 2, 3];
const QUAD_FROM_SECOND = [1, 2, 3, 1, 3, 0];

/**
 * Cuts a polygon of `count` vertices, convex or not, into triangles that face as it does.
 * Returns three corners (places in `vertices`) a triangle.
 */
export function triangulate(positions: Float64Array, vertices: number[], count: number): readonly number[] {
  if (count === 3) return TRIANGLE;
  const normal = polygonNormal(positions, vertices, count);
  const [x, y, z] = [Math.abs(normal[0]), Math.abs(normal[1]), Math.abs(normal[2])];
  const facing = x > y && x > z ? 0 : y > z ? 1 : 2;

  // Project along the normal's largest axis, from the side where the winding is counter-clockwise.
  const across = (facing + (normal[facing] > 0 ? 1 : 2)) % 3;
  const up = 3 - facing - across;
  const turn = (first: number, second: number, third: number): number => {
    const a = vertices[first] * 3;
    const b = vertices[second] * 3;
    const c = vertices[third] * 3;
    return (
      (positions[b + across] - positions[a + across]) * (positions[c + up] - positions[a + up]) -
      (positions[b + up] - positions[a + up]) * (positions[c + across] - positions[a + across])
    );
  };
  if (count === 4) return turn(0, 1, 2) >= 0 && turn(0, 2, 3) >= 0 ? QUAD_FROM_FIRST : QUAD_FROM_SECOND;

  const flat: number[] = [];
  for (let i = 0; i < count; i++) flat.push(positions[vertices[i] * 3 + across], positions[vertices[i] * 3 + up]);
  const corners = earcut(flat);
  for (let i = 0; i < corners.length; i += 3) {
    if (turn(corners[i], corners[i + 1], corners[i + 2]) < 0)
      [corners[i], corners[i + 1]] = [corners[i + 1], corners[i]];
  }
  return corners;
}
