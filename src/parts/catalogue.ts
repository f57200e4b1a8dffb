import { chainLink, linkOutline } from './chain-link.js';
import * as distant from './distant-shapes.js';
import * as equipment from './equipment-shapes.js';
import * as fittings from './fitting-shapes.js';
import * as low from './low-shapes.js';
import * as medium from './medium-shapes.js';
import type { PartDefinition, PartModel } from './part.js';
import { toPartMesh, type Shape } from './shapes.js';
import { hungClamp, thinBox, thinDisc } from './stand-ins.js';
import * as steelwork from './steelwork-shapes.js';
import { tornDuct, tornPipe } from './torn-shapes.js';

type Model = (sides: number) => Shape;
/** The models of each tier. A tier with none takes the one before it, and null leaves it out. */
type Models = [high: Model, medium?: Model | null, low?: Model | null, distant?: Model];

const pack =
  (model: Model): PartModel =>
  (sides) =>
    toPartMesh(model(sides));

function flat(...[high, ...others]: Models): PartDefinition {
  const [medium, low, distant] = others.map((model) => model && pack(model));
  return { model: pack(high), medium, low, distant: distant ?? undefined };
}

const round = (...models: Models): PartDefinition => ({ ...flat(...models), radius: 0.5 });
const fastener = (part: PartDefinition): PartDefinition => ({ ...part, isFastener: true });
const rimmed = (...models: Models): PartDefinition => ({ ...round(...models), showsRim: true });
const band = pack((sides) => medium.band(sides, 0.5, 0.15));
const bolts = (count: 4 | 8 | 16): PartDefinition =>
  fastener(round((sides) => fittings.bolts(count, sides), () => medium.bolts(count))); // prettier-ignore

/** Baked pipes save these names, so an entry may be remodelled but never renamed, resized or removed. */
export const BUILT_IN_PARTS: Record<string, PartDefinition> = {
  cylinder: { ...round(fittings.cylinder), band, standIn: thinDisc },
  rod: round(fittings.rod),
  collar: { ...round(fittings.collar, fittings.cylinder), band, isOpen: true },
  'flange-pair': rimmed(fittings.flangePair, fittings.cylinder),
  hub: round(fittings.hub, medium.hub, null),
  reducer: round(fittings.reducer),
  ball: round(fittings.ball, medium.ball),
  'bolts-4': bolts(4),
  'bolts-8': bolts(8),
  'bolts-16': bolts(16),
  weld: fastener(round(fittings.weld, medium.band)),
  cap: round(fittings.cap, medium.cap, low.cap),
  mouth: round(fittings.mouth),
  'cover-plate': round(fittings.coverPlate, medium.coverPlate, low.coverPlate),
  'valve-body': round(equipment.valveBody, medium.valveBody, low.valveBody),
  'gate-bonnet': {
    ...round(equipment.gateBonnet, medium.gateBonnet, low.gateBonnet, distant.gateBonnet),
    radius: 0.28,
  },
  handwheel: rimmed(equipment.handwheel, medium.handwheel, low.handwheel, distant.handwheel),
  'gauge-case': rimmed(equipment.gaugeCase, medium.gaugeCase, low.gaugeCase, distant.gaugeCase),
  wrap: round(equipment.wrap, (sides) => equipment.wrap(sides, false), null),
  // Tape clears a pipe of any number of sides, so one mesh will do, which saves draw calls.
  tape: flat(
    () => equipment.tape(24),
    () => equipment.tape(16, false),
    null,
  ),
  clamp: { ...round(steelwork.clamp, medium.clamp, low.clamp, low.clampEars), standIn: hungClamp },
  box: { ...flat(steelwork.block), standIn: thinBox },
  nut: fastener(flat(steelwork.nut)),
  lever: flat(equipment.lever, medium.lever, low.lever),
  sign: flat(equipment.sign),
  dial: flat(
    () => equipment.dial(),
    undefined,
    undefined,
    () => equipment.dial(6),
  ),
  loop: flat(equipment.loop, medium.loop, low.loop),
  // Only pipes that were baked in place have this. A duct's beads are now in its textures.
  bead: flat(steelwork.bead, undefined, null),
  beam: flat(steelwork.beam, undefined, low.girder),
  channel: flat(steelwork.channel, undefined, low.girder),
  'anchor-plate': flat(steelwork.anchorPlate, medium.anchorPlate, medium.plateFace),
  'chain-link': flat(
    () => chainLink(6, 6),
    () => chainLink(4, 3),
    () => chainLink(3, 3),
    linkOutline,
  ),
  'duct-mouth': flat(steelwork.ductMouth),
  'torn-pipe': flat(tornPipe),
  'torn-duct': flat(tornDuct),
};
