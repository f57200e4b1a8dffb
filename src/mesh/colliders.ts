import { advance, cross, distance, heading, lerp, subtract, type Vec3 } from '../math/vec3.js';
import type { Section } from '../project/section.js';
import type { Centreline } from '../route/centreline.js';
import { spansOf, stationAt } from '../route/spans.js';
import { borderCrossings } from './chunks.js';
import { indexArrayFor, type Triangles } from './flat-mesh.js';

type Polygon = [x: number, y: number][];

/** Both polygons circumscribe a circle of diameter 1, and run counter-clockwise. */
// prettier-ignore
const SQUARE: Polygon = [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
const OCTAGON: Polygon = Array.from({ length: 8 }, (_, corner) => {
  const [angle, reach] = [((corner + 0.5) * Math.PI) / 4, 0.5 / Math.cos(Math.PI / 8)];
  return [reach * Math.cos(angle), reach * Math.sin(angle)];
});

/** How far a bend's centreline may leave its colliders' axes, in pipe widths. A long elbow needs 0.44. */
const MAX_STRAY = 0.5;

interface Corner {
  point: Vec3;
  /** The top of the section on the leg that leaves this corner. */
  up: Vec3;
}

/** Straight legs that follow a run. An elbow is one corner, and only a wide bend is several. */
function cornersOf(centreline: Centreline, size: number): Corner[] {
  const corners: Corner[] = centreline.closed ? [] : [{ point: centreline.points[0], up: centreline.up }];
  for (const span of spansOf(centreline)) {
    if (!span.bend) continue;
    const { angle, radius } = span.bend;
    const widestTurn = Math.min(Math.PI / 2, 2 * Math.acos(Math.max(0, 1 - (MAX_STRAY * size) / radius)));
    const turns = Math.max(1, Math.ceil(angle / widestTurn - 1e-6));
    for (let turn = 0; turn < turns; turn++) {
      const [before, after] = [turn, turn + 1].map((at) => stationAt(span, (span.length * at) / turns));
      corners.push({
        point: advance(before.point, before.forward, radius * Math.tan(angle / turns / 2)),
        up: after.up,
      });
    }
  }
  return [...corners, centreline.closed ? corners[0] : { point: centreline.points.at(-1)!, up: centreline.up }];
}

function prism({ point, up }: Corner, to: Vec3, polygon: Polygon, origin: Vec3): Triangles {
  const side = cross(up, heading(point, to));
  const ring = (centre: Vec3): number[] =>
    polygon.flatMap(([x, y]) => advance(advance(subtract(centre, origin), side, x), up, y));
  const sides = polygon.length;
  const indices = polygon.flatMap((_, corner) => {
    const next = (corner + 1) % sides;
    const wall = [corner, next, sides + next, corner, sides + next, sides + corner];
    const isInFan = corner > 0 && next > 0;
    return isInFan ? [...wall, 0, next, corner, sides, sides + corner, sides + next] : wall;
  });
  return { positions: Float32Array.from([...ring(point), ...ring(to)]), indices: Uint16Array.from(indices) };
}

/** A straight length of a run, which gets one convex collider. */
export interface ColliderLeg {
  middle: Vec3;
  /** Its closed mesh, measured from `origin`. */
  build(origin: Vec3): Triangles;
}

/** The colliders of a run. With a `chunk` size, they are also cut at the borders of those cells. */
export function collidersOf(
  centreline: Centreline,
  section: Section,
  kind: 'hulls' | 'boxes',
  chunk = 0,
): ColliderLeg[] {
  const { round, width, height } = section;
  const polygon: Polygon = (round && kind === 'hulls' ? OCTAGON : SQUARE).map(([x, y]) => [x * width, y * height]);
  const corners = cornersOf(centreline, Math.max(width, height));
  return corners.slice(1).flatMap(({ point: end }, leg) => {
    const { point, up } = corners[leg];
    const [forward, length] = [heading(point, end), distance(point, end)];
    if (length === 0) return [];
    const cuts = chunk > 0 ? borderCrossings(point, forward, length, chunk) : [0, length];
    return cuts.slice(1).map((cut, i): ColliderLeg => {
      const [from, to] = [advance(point, forward, cuts[i]), advance(point, forward, cut)];
      return { middle: lerp(from, to, 0.5), build: (origin) => prism({ point: from, up }, to, polygon, origin) };
    });
  });
}

/** Several colliders as one triangle mesh. */
export function joinColliders(shapes: readonly Triangles[]): Triangles {
  const positions = Float32Array.from(shapes.flatMap((shape) => [...shape.positions]));
  let first = 0;
  const indices = shapes.flatMap((shape) => {
    const offset = first;
    first += shape.positions.length / 3;
    return Array.from(shape.indices, (index) => index + offset);
  });
  return { positions, indices: indexArrayFor(first).from(indices) };
}
