import { boundsOfPoints, type Bounds } from '../math/bounds.js';
import * as equipment from './equipment-shapes.js';
import * as fittings from './fitting-shapes.js';
import type { PartMesh } from './part-mesh.js';
import { toPartMesh, type Shape } from './shapes.js';
import { MIN_SIDES } from './sides.js';
import * as steelwork from './steelwork-shapes.js';

export { MIN_SIDES, MAX_SIDES, sidesFor } from './sides.js';

export interface PartFacts {
  /** Whether its mesh depends on `sides`, and so has LODs. */
  round: boolean;
  /** The radius of its largest ring, which lies in its XY plane; 0 for a flat part. */
  radius: number;
}

interface Part extends PartFacts {
  model: (sides: number) => Shape;
}

const round = (model: Part['model'], radius = 0.5): Part => ({ round: true, radius, model });
const flat = (model: () => Shape): Part => ({ round: false, radius: 0, model });

const PARTS = {
  cylinder: round(fittings.cylinder),
  rod: round(fittings.rod),
  collar: round(fittings.collar),
  'flange-pair': round(fittings.flangePair),
  hub: round(fittings.hub),
  reducer: round(fittings.reducer),
  ball: round(fittings.ball),
  'bolts-4': round((sides) => fittings.bolts(4, sides)),
  'bolts-8': round((sides) => fittings.bolts(8, sides)),
  'bolts-16': round((sides) => fittings.bolts(16, sides)),
  weld: round(fittings.weld),
  cap: round(fittings.cap),
  mouth: round(fittings.mouth),
  'cover-plate': round(fittings.coverPlate),
  'valve-body': round(equipment.valveBody),
  'gate-bonnet': round(equipment.gateBonnet, 0.28),
  handwheel: round(equipment.handwheel),
  'gauge-case': round(equipment.gaugeCase),

  wrap: round(equipment.wrap),
  tape: round(equipment.tape),
  clamp: round(steelwork.clamp),
  box: flat(steelwork.block),
  nut: flat(steelwork.nut),
  lever: flat(equipment.lever),
  sign: flat(equipment.sign),
  dial: flat(equipment.dial),
  loop: flat(equipment.loop),
  bead: flat(steelwork.bead),
  beam: flat(steelwork.beam),
  channel: flat(steelwork.channel),
  'anchor-plate': flat(steelwork.anchorPlate),
  'duct-mouth': flat(steelwork.ductMouth),
};

export type PartName = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as PartName[];

export const partFacts = (name: PartName): PartFacts => PARTS[name];

const meshes = new Map<string, PartMesh>();

/**
 * A part at unit size. `sides`, a multiple of 4, is for its largest ring; a flat part ignores it.
 * The mesh is shared, so do not change it.
 */
export function partMesh(name: PartName, sides: number): PartMesh {
  const part = PARTS[name];
  const key = part.round ? `${name} ${sides}` : name;
  if (!meshes.has(key)) meshes.set(key, toPartMesh(part.model(sides)));
  return meshes.get(key)!;
}

/** The room that a part takes at any number of sides. `radius` is measured from its Z axis. */
export interface PartExtent extends Bounds {
  radius: number;
}

const extents = new Map<PartName, PartExtent>();

export function partExtent(name: PartName): PartExtent {
  if (!extents.has(name)) {
    const models = [MIN_SIDES, fittings.DETAILED_SIDES].map((sides) => PARTS[name].model(sides));
    const points = models.flatMap(({ vertices }) => vertices.map(({ position }) => position));
    extents.set(name, { ...boundsOfPoints(points), radius: Math.max(...points.map(([x, y]) => Math.hypot(x, y))) });
  }
  return extents.get(name)!;
}
