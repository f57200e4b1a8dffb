import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import { CreateTube } from '@babylonjs/core/Meshes/Builders/tubeBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CurvePath, Line3, LineCurve3, QuadraticBezierCurve3, TubeGeometry, Vector3 } from 'three';
import { PathPointList, PathTubeGeometry } from 'three.path/build/three.path.module.js';
import type { Vec3 } from '../../src/math/vec3.js';
import { centrelineThrough } from '../../src/route/centreline-through.js';
import { spansOf, stationAt } from '../../src/route/spans.js';

/** A 100 mm pipe with long elbows. */
export const TUBE = { radius: 0.05, bendRadius: 0.15, sides: 16 };
/** What our builder gives a square corner at 1 mm, so that rivals which take a count make the same triangles. */
const STEPS_A_BEND = 8;
const SAMPLES_A_BEND = 32;

const vectorsOf = (path: Vec3[]): Vector3[] => path.map((point) => new Vector3(...point));

export function threePathTube(path: Vec3[]): PathTubeGeometry {
  const pathPointList = new PathPointList();
  pathPointList.set(vectorsOf(path), TUBE.bendRadius, STEPS_A_BEND);
  return new PathTubeGeometry({ pathPointList, options: { radius: TUBE.radius, radialSegments: TUBE.sides } });
}

/** Straights and rounded corners, as three.js users build them. */
function curveOf(path: Vec3[]): CurvePath<Vector3> {
  const points = vectorsOf(path);
  const curve = new CurvePath<Vector3>();
  let reached = points[0];
  points.slice(1, -1).forEach((corner, before) => {
    const [from, to] = [points[before], points[before + 2]].map((neighbour) =>
      neighbour.clone().sub(corner).setLength(TUBE.bendRadius).add(corner),
    );
    curve.add(new LineCurve3(reached, from));
    curve.add(new QuadraticBezierCurve3(from, corner, to));
    reached = to;
  });
  curve.add(new LineCurve3(reached, points.at(-1)));
  return curve;
}

export const threeTube = (path: Vec3[], segments: number): TubeGeometry =>
  new TubeGeometry(curveOf(path), segments, TUBE.radius, TUBE.sides);

/** How far the outside of a TubeGeometry's bends lies from the true surface, which is how our own error is measured. */
function errorOfThreeTube(curve: CurvePath<Vector3>, segments: number): number {
  const [lengths, total] = [curve.getCurveLengths(), curve.getLength()];
  let worst = 0;
  for (let bend = 1; bend < curve.curves.length; bend += 2) {
    const { v0, v1, v2 } = curve.curves[bend] as QuadraticBezierCurve3;
    const axis = v1.clone().sub(v0).cross(v2.clone().sub(v1)).normalize();
    const outsideAt = (along: number): Vector3 =>
      curve.getTangent(along).cross(axis).multiplyScalar(TUBE.radius).add(curve.getPoint(along));
    for (let sample = 0; sample <= SAMPLES_A_BEND; sample++) {
      const along = (lengths[bend - 1] + ((lengths[bend] - lengths[bend - 1]) * sample) / SAMPLES_A_BEND) / total;
      const ring = Math.floor(along * segments);
      const edge = new Line3(outsideAt(ring / segments), outsideAt((ring + 1) / segments));
      const point = outsideAt(along);
      worst = Math.max(worst, edge.closestPointToPoint(point, true, new Vector3()).distanceTo(point));
    }
  }
  return worst;
}

/** The triangles of the coarsest TubeGeometry that keeps within `error` metres, to 2%. */
export function threeTrianglesFor(path: Vec3[], error: number): number {
  const curve = curveOf(path);
  let segments = 256;
  while (errorOfThreeTube(curve, segments) > error) segments = Math.ceil(segments * 1.02);
  return segments * TUBE.sides * 2;
}

/** CreateTube rounds no corners, so it is given points that are rounded already. */
export function roundedForBabylon(path: Vec3[]): BabylonVector[] {
  const ends = spansOf(centrelineThrough(path, TUBE)).flatMap((span) => {
    const steps = span.bend ? STEPS_A_BEND : 1;
    return Array.from({ length: steps }, (_, step) => stationAt(span, (span.length * (step + 1)) / steps).point);
  });
  return [path[0], ...ends].map((point) => new BabylonVector(...point));
}

export const babylonTube = (path: BabylonVector[], scene: Scene): Mesh =>
  CreateTube('tube', { path, radius: TUBE.radius, tessellation: TUBE.sides }, scene);
