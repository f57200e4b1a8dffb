import { Quaternion, Vector3, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import {
  PhysicsShapeBox,
  PhysicsShapeCapsule,
  PhysicsShapeContainer,
  PhysicsShapeCylinder,
  type PhysicsShape,
} from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { rotationOf } from '../collision/probes.js';
import type { Solid } from '../collision/solid.js';
import type { Interval } from '../dress/reservations.js';
import { cross, rotateAbout } from '../math/vec3.js';
import type { RoutedPipe } from '../plant/built-pipe.js';
import { sectionOf } from '../project/section.js';
import { spanSolids } from '../route/run-solids.js';
import { spansOf, stationAt, type Span } from '../route/spans.js';
import { without } from './live/intervals.js';

function spansOutside(span: Span, holes: Interval[]): Span[] {
  const { distance, bend } = span;
  return without([[distance, distance + span.length]], holes).map(([from, to]) => {
    const slice = { ...span, ...stationAt(span, from - distance), distance: from, length: to - from };
    if (!bend) return slice;
    const inward = rotateAbout(bend.inward, cross(span.forward, bend.inward), (from - distance) / bend.radius);
    return { ...slice, bend: { inward, radius: bend.radius, angle: slice.length / bend.radius } };
  });
}

function shapeOf(solid: Solid, toWorld: Matrix, scene: Scene): PhysicsShape {
  const [from, to] = [solid.from, solid.to].map((point) =>
    Vector3.TransformCoordinates(new Vector3(...point), toWorld),
  );
  const scale = Math.cbrt(Math.abs(toWorld.determinant()));
  if (solid.kind !== 'box') {
    return new (solid.kind === 'capsule' ? PhysicsShapeCapsule : PhysicsShapeCylinder)(
      from,
      to,
      solid.radius * scale,
      scene,
    );
  }
  const up = Vector3.TransformNormal(new Vector3(...solid.up), toWorld).normalize();
  const rotation = Quaternion.FromArray(rotationOf(to.subtract(from).normalize().asArray(), up.asArray()));
  const size = new Vector3(solid.width * scale, solid.height * scale, Vector3.Distance(from, to));
  return new PhysicsShapeBox(Vector3.Center(from, to), rotation, size, scene);
}

/** A static collider for a pipe's straights and bends, in the scene's own physics engine. */
export class PipeBody {
  readonly body: PhysicsBody;
  private readonly shapes: PhysicsShape[];

  constructor({ pipe, route }: RoutedPipe, holes: Interval[], toWorld: Matrix, scene: Scene) {
    const compound = new PhysicsShapeContainer(scene);
    const spans = spansOf(route.centreline).flatMap((span) => spansOutside(span, holes));
    const parts = spans
      .flatMap((span) => spanSolids(span, sectionOf(pipe)))
      .map((solid) => shapeOf(solid, toWorld, scene));
    for (const part of parts) compound.addChild(part);
    this.shapes = [compound, ...parts];
    this.body = new PhysicsBody(new TransformNode(pipe.name, scene), PhysicsMotionType.STATIC, false, scene);
    this.body.shape = compound;
  }

  dispose(): void {
    const { transformNode } = this.body;
    this.body.dispose();
    transformNode.dispose();
    for (const shape of this.shapes) shape.dispose();
  }
}
