import measures from '../../assets/part-measures.json';
import type { Kits } from '../kit/kit.js';
import { InputError } from '../project/input-error.js';
import { BUILT_IN_PARTS } from './catalogue.js';
import { isKitName, kitOfSurface, kitPartDefinition } from './kit-parts.js';
import { Part, type PartDefinition, type PartMeasures } from './part.js';
import { BUILT_IN_SURFACES, type Surface } from './surfaces.js';

/** `npm run docs` writes these from the built-in models. */
const MEASURES = new Map(Object.entries(measures as unknown as Record<string, PartMeasures>));

/** Adds the user's entries to the built-in ones, whose names are reserved because baked pipes have saved them. */
function extend<Entry>(builtIn: Record<string, Entry>, added: Record<string, Entry> = {}): [string, Entry][] {
  const taken = Object.keys(added).find((name) => Object.hasOwn(builtIn, name));
  if (taken) throw new InputError(`The name "${taken}" is built in. Choose another.`);
  return Object.entries({ ...builtIn, ...added });
}

function unknown(kind: string, name: string): never {
  throw new InputError(`There is no ${kind} named "${name}".`);
}

/** The parts and surfaces that pieces refer to by name. Dressing, meshing and the view are each given one. */
export class AssetLibrary {
  readonly parts: ReadonlyMap<string, Part>;
  readonly surfaces: ReadonlyMap<string, Surface>;
  readonly kits: Kits;
  /** Kit parts are cut and bent to order, so each is made when its name is first asked for. */
  private readonly kitParts = new Map<string, Part>();

  constructor(
    readonly added: { parts?: Record<string, PartDefinition>; surfaces?: Record<string, Surface>; kits?: Kits } = {},
  ) {
    this.kits = added.kits ?? new Map();
    this.parts = new Map(
      extend(BUILT_IN_PARTS, added.parts).map(([name, entry]) => [name, new Part(entry, MEASURES.get(name))]),
    );
    this.surfaces = new Map(extend(BUILT_IN_SURFACES, added.surfaces));
  }

  part(name: string): Part {
    return this.parts.get(name) ?? this.kitPart(name) ?? unknown('part', name);
  }

  hasPart(name: string): boolean {
    return this.parts.has(name) || this.kitPart(name) !== undefined;
  }

  hasSurface(name: string): boolean {
    return isKitName(name) ? this.kits.get(kitOfSurface(name))?.tiling !== undefined : this.surfaces.has(name);
  }

  surface(name: string): Surface {
    return this.surfaces.get(name) ?? unknown('surface', name);
  }

  private kitPart(name: string): Part | undefined {
    const definition = this.kitParts.has(name) ? undefined : kitPartDefinition(name, this.kits);
    if (definition) this.kitParts.set(name, new Part(definition));
    return this.kitParts.get(name);
  }
}

/** The library to use where the user adds nothing. */
export const BUILT_IN_ASSETS = new AssetLibrary();
