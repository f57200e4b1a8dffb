import type { KitPart } from '../../kit/kit.js';
import { rotateAbout, type Vec3 } from '../../math/vec3.js';
import { Assembly, type Jig } from '../assembly.js';

import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import type { Run } from '../run.js';
import { variantsOf } from '../variants.js';
import { flangeLength, kitPartsFor, loosePartsFor, meetsInRoll, pickBy, putKitPart, topTurning } from './kit-pieces.js';

/** The part with a name, if the kit still has it, and otherwise all of them. */
export function namedOrAll(parts: KitPart[], name: string | undefined): KitPart[] {
  const named = parts.filter((part) => part.name === name);
  return named.length > 0 ? named : parts;
}

/** The parts that an item may be. There are none if it names a built-in type. */
export const kitPartsAt = (run: Run, role: KitPart['role'], { look }: Mark): KitPart[] =>
  look?.type ? [] : namedOrAll(kitPartsFor(run, role), look?.part);

/** A part's top once it has been given half a turn about its stem. */
const flipped = (up: Vec3, stem: Vec3): Vec3 => rotateAbout(up, stem, Math.PI);

/** Fits a part in place of a length of the run. `stems` are the ways that its stem may point, the best first. */
export function fitInLine(
  layout: Layout,
  mark: Mark,
  range: number,
  parts: KitPart[],
  stems: Iterable<Vec3> = [],
): Assembly | undefined {
  const { run } = layout;
  const { span } = mark;
  const part = pickBy(parts, mark.random('kit part'));
  const half = (part.length * run.size) / 2;
  const room = half + flangeLength(run) + 0.1 * run.size;
  const turned = [...stems].map((stem) => ({ stem, up: part.stem ? topTurning(part.stem, span.forward, stem) : stem }));
  const tops = turned.filter(({ up }) => meetsInRoll(run, part, up, span));
  const ways = (along: number): Iterable<Assembly> =>
    variantsOf(tops.length > 0 ? tops : [{ stem: span.up, up: span.up }], ({ stem, up }) => {
      const assembly = Object.assign(new Assembly(run, part.name, span, along, room), {
        part: part.name,
        toward: stem,
      });
      const jig = (mark.look?.flip ? assembly.jig(flipped(up, stem)).reversed() : assembly.jig(up)).at([0, 0, -half]);
      putKitPart(jig, run, part, run.size);
      if (part.role === 'valve') jig.encloseInBox();
      else jig.enclose(run.section);
      assembly.gap = [along - half, along + half];
      return assembly;
    });
  return layout.fitNear(mark, { half: room, range }, ways);
}

/** A kit's rings and other in-line parts take the place of the style's joints. False if it has none. */
export function fitKitJoints(layout: Layout, marks: Marks): boolean {
  const { flangeEvery } = layout.run.pipe;
  const parts = kitPartsFor(layout.run, 'in-line');
  for (const mark of parts.length > 0 ? marks.every(flangeEvery, 0.62) : []) {
    const assembly = fitInLine(layout, mark, flangeEvery / 4, parts);
    if (assembly) assembly.kind = 'flange';
  }
  return parts.length > 0;
}

/** Puts the kit's handwheel, if it has one, at a height on a stem's axes. */
export function putKitWheel(stem: Jig, run: Run, height: number, diameter: number): boolean {
  const [wheel] = loosePartsFor(run, 'handwheel');
  if (wheel) putKitPart(stem.at([0, 0, height]), run, wheel, diameter);
  return wheel !== undefined;
}

/** Puts a label plate of the kit, `length` wide, with its back at a depth on axes that face the reader. */
export function putKitLabel(plate: Jig, run: Run, part: KitPart, back: number, length: number): void {
  putKitPart(plate.at([0, 0, back - part.bounds.min[2] * length]), run, part, length);
}
