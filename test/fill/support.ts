// Judges a fill with three.js geometry alone, so that it shares no code with the fitter.
import { Box3, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { fillPipes } from '../../src/fill/fill.js';
import { finish } from '../../src/math/steps.js';
import { sectionOf } from '../../src/project/section.js';
import { bvhOf, drawnLine, gapBetween, straightsOf } from '../support/route-judge.js';

const SLACK = 0.003;
const UP = new Vector3(0, 1, 0);

export const fill = (havok, project, meshes, options) => finish(fillPipes(havok, { project, meshes, options }));

/** A run as rods that lie within it: one if it is round, else its middle and both edges. Its ends are trimmed. */
function rodsOf({ pipe, route }, trim) {
  const { round, width, height } = sectionOf(pipe);
  const radius = Math.min(width, height) / 2;
  const lines = drawnLine(route.centreline);
  const [head, tail] = [lines[0], lines.at(-1)];
  head.start.copy(head.at(Math.min(trim(pipe.startOn, radius) / head.distance(), 0.99), new Vector3()));
  tail.end.copy(tail.at(Math.max(1 - trim(pipe.endOn, radius) / tail.distance(), 0.01), new Vector3()));
  const edges = lines.flatMap((line) => {
    const side = line.delta(new Vector3()).cross(UP);
    if (round || side.length() < 0.01) return [];
    return [-1, 1].map((sign) => {
      const offset = side.clone().setLength(sign * (width / 2 - radius));
      return new Line3(line.start.clone().add(offset), line.end.clone().add(offset));
    });
  });
  const all = [...lines, ...edges];
  const bounds = new Box3().setFromPoints(all.flatMap(({ start, end }) => [start, end])).expandByScalar(radius);
  return { name: pipe.name, radius, lines: all, bounds };
}

/** The pipes that have no route, cut the level, or touch another anywhere but at their own tee. */
export function faultsIn(routed, meshes) {
  const faults = routed.flatMap(({ pipe, route }) => (route.failure ? `${pipe.name}: ${route.message}` : []));
  const solid = bvhOf(meshes.filter(({ tag }) => !tag));
  const halfWidths = new Map(routed.map(({ pipe }) => [pipe.name, sectionOf(pipe).width / 2]));
  const rods = routed.map((one) => rodsOf(one, (host, radius) => radius + (halfWidths.get(host) ?? 0) + 0.02));
  rods.forEach(({ name, radius, lines, bounds }, index) => {
    const cuts = (line) => {
      const around = new Box3().setFromPoints([line.start, line.end]).expandByScalar(radius);
      const ray = new Ray(line.start, line.delta(new Vector3()).normalize());
      return (
        solid.raycastFirst(ray, DoubleSide, 0, line.distance()) ||
        solid.shapecast({
          intersectsBounds: (box) => around.intersectsBox(box),
          intersectsTriangle: (triangle) => triangle.closestPointToSegment(line) < radius - SLACK,
        })
      );
    };
    if (lines.some(cuts)) faults.push(`${name} cuts the level`);
    for (const other of rods.slice(0, index)) {
      if (bounds.intersectsBox(other.bounds) && gapBetween(lines, other.lines) < radius + other.radius - SLACK)
        faults.push(`${name} touches ${other.name}`);
    }
  });
  return faults;
}

/** The least height of any level run's underside above what is beneath it. */
export function leastHeadroom(routed, meshes) {
  const bvh = bvhOf(meshes);
  let least = Infinity;
  for (const { pipe, route } of routed) {
    for (const line of straightsOf(route.centreline.points).filter(
      ({ start, end }) => Math.abs(start.y - end.y) < 0.01,
    )) {
      const below = bvh.raycastFirst(new Ray(line.getCenter(new Vector3()), UP.clone().negate()), DoubleSide);
      least = Math.min(least, (below?.distance ?? -Infinity) - sectionOf(pipe).height / 2);
    }
  }
  return least;
}
