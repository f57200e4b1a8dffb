import * as equipment from './equipment-shapes.js';
import * as fittings from './fitting-shapes.js';
import type { PartDefinition } from './part.js';
import { toPartMesh, type Shape } from './shapes.js';
import * as steelwork from './steelwork-shapes.js';

const flat = (shape: (sides: number) => Shape): PartDefinition => ({ model: (sides) => toPartMesh(shape(sides)) });
const round = (shape: (sides: number) => Shape, radius = 0.5): PartDefinition => ({ ...flat(shape), radius });
const fastener = (part: PartDefinition): PartDefinition => ({ ...part, isFastener: true });

/** Baked pipes save these names, so an entry may be remodelled but never renamed, resized or removed. */
export const BUILT_IN_PARTS: Record<string, PartDefinition> = {
  cylinder: round(fittings.cylinder),
  rod: round(fittings.rod),
  collar: round(fittings.collar),
  'flange-pair': round(fittings.flangePair),
  hub: round(fittings.hub),
  reducer: round(fittings.reducer),
  ball: round(fittings.ball),
  'bolts-4': fastener(round((sides) => fittings.bolts(4, sides))),
  'bolts-8': fastener(round((sides) => fittings.bolts(8, sides))),
  'bolts-16': fastener(round((sides) => fittings.bolts(16, sides))),
  weld: fastener(round(fittings.weld)),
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
  nut: fastener(flat(steelwork.nut)),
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
