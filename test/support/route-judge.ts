// Judges a route with three.js geometry alone, so that it shares no code with the router.
import { Box3, BufferAttribute, BufferGeometry, Euler, Line3, MathUtils, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { sectionOf } from '../../src/project/section.js';

const SLACK = 0.003;
const vector = (point) => new Vector3(...point);

export function bvhOf(meshes) {
  const soup = meshes.flatMap(({ geometry, matrix }) =>
    [...geometry.indices].flatMap((index) =>
      new Vector3()
        .fromArray(geometry.positions, index * 3)
        .applyMatrix4(new Matrix4().fromArray(matrix))
        .toArray(),
    ),
  );
  if (soup.length === 0) return undefined;
  return new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(soup), 3)));
}

function comesWithin(bvh, line, reach) {
  const bounds = new Box3().setFromPoints([line.start, line.end]).expandByScalar(reach);
  const ray = new Ray(line.start, line.delta(new Vector3()).normalize());
  const pierces = ({ a, b, c }) =>
    ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(line.start) <= line.distance();
  return bvh?.shapecast({
    intersectsBounds: (box) => bounds.intersectsBox(box),
    intersectsTriangle: (triangle) => triangle.closestPointToSegment(line) < reach || pierces(triangle),
  });
}

export const straightsOf = (points) => points.slice(1).map((point, i) => new Line3(vector(points[i]), vector(point)));
const headingOf = (line) => line.delta(new Vector3()).normalize();

/** The centreline with its corners rounded, as short lines. */
export function drawnLine({ points, radii }) {
  const straights = straightsOf(points);
  const drawn = points.flatMap((point, i) => {
    if (radii[i] === 0) return [point];
    const [inward, outward] = [headingOf(straights[i - 1]), headingOf(straights[i])];
    const angle = inward.angleTo(outward);
    const centre = vector(point).addScaledVector(
      outward.clone().sub(inward).normalize(),
      radii[i] / Math.cos(angle / 2),
    );
    const spoke = vector(point)
      .addScaledVector(inward, -radii[i] * Math.tan(angle / 2))
      .sub(centre);
    const axis = inward.clone().cross(outward).normalize();
    return Array.from({ length: 7 }, (_, k) =>
      spoke
        .clone()
        .applyAxisAngle(axis, (angle * k) / 6)
        .add(centre)
        .toArray(),
    );
  });
  return straightsOf(drawn).filter((line) => line.distance() > 1e-6);
}

export function gapBetween(lines, others) {
  let least = Infinity;
  for (const line of lines) for (const other of others) least = Math.min(least, line.distanceSqToLine3(other));
  return Math.sqrt(least);
}

/** What is wrong with a found route whose ends stand clear of the level. */
export function faultsOf({ pipe, route }, bvh) {
  const { points, radii } = route.centreline;
  const { round, width, height, bendRadius } = sectionOf(pipe);
  const radius = Math.min(width, height) / 2;
  const [x, y, z] = pipe.rotation.map(MathUtils.degToRad);
  const space = new Matrix4().makeRotationFromEuler(new Euler(x, y, z, 'ZYX')).setPosition(...pipe.position);
  const toWorld = (point) => vector(point).applyMatrix4(space);
  const straights = straightsOf(points);
  const faults = [];
  const require = (holds, fault) => holds || faults.push(fault);

  require(straights[0].start.distanceTo(toWorld(pipe.start)) < 1e-6, 'misses its start');
  require(straights.at(-1).end.distanceTo(toWorld(pipe.end)) < 1e-6, 'misses its end');
  for (const [direction, heading] of [
    [pipe.startDir, headingOf(straights[0])],
    [pipe.endDir, headingOf(straights.at(-1)).negate()],
  ]) {
    if (direction === 'any') continue;
    const axis = (name) => new Vector3().setComponent('xyz'.indexOf(name[1]), name[0] === '+' ? 1 : -1);
    const wanted = (Array.isArray(direction) ? vector(direction) : axis(direction)).transformDirection(space);
    require(wanted.angleTo(heading) < (pipe.slope > 0 ? 0.4 : 0.002), `ignores the direction ${direction}`);
  }
  let reached = 0;
  for (const via of pipe.via.map(toWorld)) {
    const isOn = (line, i) =>
      i >= reached && line.closestPointToPoint(via, true, new Vector3()).distanceTo(via) < 0.001;
    reached = straights.findIndex(isOn);
    require(reached >= 0, 'misses a via');
  }

  require(radii.slice(1, -1).every((fitted) => fitted > bendRadius - SLACK), 'has an elbow that does not fit');
  if (round)
    require(!straights.some((line) => comesWithin(bvh, line, radius + pipe.clearance - SLACK)), 'lacks clearance');
  const drawn = drawnLine(route.centreline);
  require(!drawn.some((line) => comesWithin(bvh, line, radius - SLACK)), 'cuts the level');
  const along = drawn.reduce((sums, line) => [...sums, sums.at(-1) + line.distance()], [0]);
  const isSelfClash = (line, i) =>
    drawn.some((other, j) => along[j] - along[i + 1] > 4 * radius && gapBetween([line], [other]) < 2 * radius - SLACK);
  require(!drawn.some(isSelfClash), 'runs into itself');

  const isLeadOut = (i) =>
    (i === 0 && Array.isArray(pipe.startDir)) || (i === straights.length - 1 && Array.isArray(pipe.endDir));
  const falls = (heading) =>
    Math.abs(heading.y) > 0.5 || -heading.y >= 0.95 * pipe.slope * Math.hypot(heading.x, heading.z);
  if (pipe.slope > 0) require(straights.every((line, i) => isLeadOut(i) || falls(headingOf(line))), 'does not fall');
  return faults;
}
