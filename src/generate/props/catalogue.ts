import { FITTINGS } from './fittings.js';
import { HOUSE } from './house.js';
import { KITCHEN } from './kitchen.js';
import { Builder, type Prop, type PropDrawings } from './prop-builder.js';
import { MACHINES } from './machines.js';
import { PICTURES } from './pictures.js';
import { WORKS } from './works.js';
import { YARD } from './yard.js';

const DRAWINGS: PropDrawings = { ...FITTINGS, ...HOUSE, ...PICTURES, ...KITCHEN, ...YARD, ...MACHINES, ...WORKS };

export const PROP_NAMES = Object.keys(DRAWINGS);

const built = new Map<string, Prop>();

/** A piece is built when it is first asked for, and shared from then on. */
export function propNamed(name: string): Prop {
  if (!built.has(name)) {
    const kit = new Builder();
    DRAWINGS[name](kit);
    built.set(name, kit.toProp(name));
  }
  return built.get(name)!;
}
