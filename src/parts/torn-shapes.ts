// The torn end of a pipe or duct. It grows out of the run at -Z, and its jagged edge is toward +Z.
import { add, lerp, type Vec3 } from '../math/vec3.js';
import { SQUARE, type Corner } from './profiles.js';
import { face, merge, regularPolygon, withNormals, type Shape, type Vertex } from './shapes.js';

/** Where the part reaches the run's full size, and where its bore is closed. The run should stop at the first. */
export const TORN = { shoulder: -0.25, floor: -0.22 };

export const isTornPart = (name: string): boolean => name === 'torn-pipe' || name === 'torn-duct';

/** The height of the edge at each corner. One side is torn back further than the other. */
// prettier-ignore
const EDGE = [
  0.3, 0.5, 0.36, 0.41, 0.2, 0.33, 0.12, 0.16, 0.02, 0.14, -0.04, 0.03,
  -0.08, 0.09, 0.05, 0.24, 0.06, 0.12, 0.3, 0.22, 0.46, 0.27, 0.24, 0.38,
];

/** `bore` and `flare` are the inside's share of the outside, and how much the longest points bend outward. */
function torn(outline: Corner[], bore: number, flare: number, shade: (wall: Shape, way: 1 | -1) => Shape): Shape {
  const ring = (scale: (i: number) => number, z: (i: number) => number): Vec3[] =>
    outline.map(([x, y], i) => [x * scale(i), y * scale(i), z(i)]);
  const flat = (scale: number, z: number): Vec3[] => ring(() => scale, () => z); // prettier-ignore
  const edge = (scale: number): Vec3[] => ring((i) => scale + flare * Math.max(0, EDGE[i]) ** 2, (i) => EDGE[i]); // prettier-ignore
  const strip = (from: Vec3[], to: Vec3[]): Shape =>
    merge(
      ...from.flatMap((corner, i) => {
        const next = (i + 1) % from.length;
        return [face([corner, from[next], to[next]]), face([corner, to[next], to[i]])];
      }),
    );
  const [shoulder, floor] = [flat(1.005, TORN.shoulder), flat(bore, TORN.floor)];
  return merge(
    shade(merge(strip(flat(0.85, -0.5), shoulder), strip(shoulder, edge(1.005))), 1),
    strip(edge(1.005), edge(bore)),
    shade(strip(edge(bore), floor), -1),
  );
}

function roundWall(wall: Shape, way: 1 | -1): Shape {
  const smooth = withNormals(wall, ({ position: [x, y] }) => [way * x, way * y, 0]);
  const angleOf = ([x, y]: Vec3): number => Math.atan2(x, -y);
  // Each triangle has its own three vertices, and one that lies across the seam keeps all of them on one side.
  const vertices = smooth.vertices.map((vertex, i, all): Vertex => {
    const first = i - (i % 3);
    const middle = angleOf(
      all
        .slice(first, first + 3)
        .map(({ position }) => position)
        .reduce(add),
    );
    const turns = Math.round((middle - angleOf(vertex.position)) / (2 * Math.PI));
    return { ...vertex, uv: [angleOf(vertex.position) / 2 + turns * Math.PI, vertex.position[2]] };
  });
  return { ...smooth, vertices };
}

/** The shards leave the run with its own shading, and crumple only toward their tips. */
const sheetWall = (wall: Shape): Shape =>
  withNormals(wall, ({ position, normal }) => {
    const [x, y] = normal;
    return position[2] > TORN.floor ? normal : Math.abs(x) > Math.abs(y) ? [x, 0, 0] : [0, y, 0];
  });

export const tornPipe = (): Shape => torn(regularPolygon(0.5, EDGE.length), 0.9, 0.5, roundWall);

export function tornDuct(): Shape {
  const each = EDGE.length / SQUARE.length;
  const outline = SQUARE.flatMap((from, side) =>
    Array.from({ length: each }, (_, i) => {
      const share = (i + (i % 2 === 1 ? 0.3 * Math.cos(3 * side + i) : 0)) / each;
      return lerp([...from, 0], [...SQUARE[(side + 1) % SQUARE.length], 0], share).slice(0, 2) as Corner;
    }),
  );
  return torn(outline, 0.985, 0.6, sheetWall);
}
