import type { HP_BodyId, HP_ShapeId, HP_WorldId } from '@babylonjs/havok';
import { nearestBetween } from '../math/segments.js';
import { distance, dot, heading, lerp, subtract } from '../math/vec3.js';
import { copyForHavok, NO_HIT, UNTURNED } from './havok.js';
import type { HavokResources } from './layer.js';
import { rotationOf } from './probes.js';
import { spreadAlong, type Solid } from './solid.js';

/** Metres. Havok rounds a box's edges, so a box this much larger is needed to hold the sharp one. */
const ROUNDED_EDGES = 0.0075;
/** Metres by which a solid must clear a flat end. A short solid is swept as a slice that may be longer than itself. */
const END_PLAY = 0.002;

const radiusRound = (solid: Solid): number =>
  solid.kind === 'box' ? Math.hypot(solid.width, solid.height) / 2 + ROUNDED_EDGES : solid.radius;

/** Whether a solid lies wholly beyond one of the flat ends of another, as a host does behind its branch. */
function liesBeyond(solid: Solid, flat: Solid): boolean {
  const length = distance(flat.from, flat.to);
  if (flat.kind === 'capsule' || length === 0) return false;
  const forward = heading(flat.from, flat.to);
  const first = dot(subtract(solid.from, flat.from), forward);
  const last = dot(subtract(solid.to, flat.from), forward);
  const reach = spreadAlong(solid, forward) + (solid.kind === 'box' ? ROUNDED_EDGES : 0) + END_PLAY;
  return Math.max(first, last) + reach < 0 || Math.min(first, last) - reach > length;
}

/** Whether arithmetic shows two solids to be apart. That settles most pairs with no cast. */
const areApart = (a: Solid, b: Solid): boolean =>
  nearestBetween(a.from, a.to, b.from, b.to).gap > radiusRound(a) + radiusRound(b) + ROUNDED_EDGES ||
  liesBeyond(a, b) ||
  liesBeyond(b, a);

/** Casts against one solid at a time, such as a straight of another pipe. Callers find the few worth testing. */
export class SolidTester {
  private readonly world: HP_WorldId;
  private readonly body: HP_BodyId;
  private current?: { solid: Solid; shape: HP_ShapeId };

  constructor(private readonly resources: HavokResources) {
    this.world = resources.havok.HP_World_Create()[1];
    this.body = resources.havok.HP_Body_Create()[1];
  }

  /** The fraction of the way along a solid at which it first touches the target, or NO_HIT. */
  hit(target: Solid, solid: Solid): number {
    if (areApart(target, solid)) return NO_HIT;
    if (this.current?.solid !== target) this.place(target);
    const { probe, from, to } = this.resources.probes.sweepOf(solid);
    return this.resources.caster.castFromAnywhere(this.world, probe, from, to);
  }

  dispose(): void {
    this.clear();
    this.resources.havok.HP_Body_Release(this.body);
    this.resources.havok.HP_World_Release(this.world);
  }

  private place(solid: Solid): void {
    const { havok } = this.resources;
    this.clear();
    this.current = { solid, shape: this.shapeOf(solid) };
    havok.HP_Body_SetShape(this.body, this.current.shape);
    havok.HP_World_AddBody(this.world, this.body, false);
  }

  private clear(): void {
    if (!this.current) return;
    this.resources.havok.HP_World_RemoveBody(this.world, this.body);
    this.resources.havok.HP_Shape_Release(this.current.shape);
    this.current = undefined;
  }

  private shapeOf(solid: Solid): HP_ShapeId {
    const { havok } = this.resources;
    const { from, to } = solid;
    const length = distance(from, to);
    if (solid.kind === 'box') {
      const rotation = length > 0 ? rotationOf(heading(from, to), solid.up) : UNTURNED;
      return havok.HP_Shape_CreateBox(copyForHavok(lerp(from, to, 0.5)), copyForHavok(rotation), [
        solid.width + ROUNDED_EDGES,
        solid.height + ROUNDED_EDGES,
        length,
      ])[1];
    }
    if (length === 0) return havok.HP_Shape_CreateSphere(copyForHavok(from), solid.radius)[1];
    if (solid.kind === 'capsule')
      return havok.HP_Shape_CreateCapsule(copyForHavok(from), copyForHavok(to), solid.radius)[1];
    return havok.HP_Shape_CreateCylinder(copyForHavok(from), copyForHavok(to), solid.radius)[1];
  }
}
