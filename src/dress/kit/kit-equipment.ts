import type { KitPart } from '../../kit/kit.js';
import type { Vec3 } from '../../math/vec3.js';
import { Assembly, type Jig } from '../assembly.js';

import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import type { Run } from '../run.js';
import { flangeLength, kitPartsFor, loosePartsFor, meetsInRoll, pickBy, putKitPart, topTurning } from './kit-pieces.js';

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
  const turned = [...stems].map((stem) => topTurning(part.stem!, span.forward, stem));
  const tops = turned.filter((up) => meetsInRoll(run, part, up, span));
  function* ways(along: number): Iterable<Assembly> {
    for (const up of tops.length > 0 ? tops : [span.up]) {
      const assembly = new Assembly(run, part.name, span, along, room);
      const jig = assembly.jig(up).at([0, 0, -half]);
      putKitPart(jig, run, part, run.size);
      if (part.role === 'valve') jig.encloseInBox();
      else jig.enclose(run.section);
      assembly.gap = [along - half, along + half];
      yield assembly;
    }
  }
  return layout.fitNear(mark, { half: room, range }, ways);
}

/** A kit's rings and other in-line parts take the place of the style's joints. False if it has none. */
export function fitKitJoints(layout: Layout, marks: Marks): boolean {
  const { flangeEvery } = layout.run.pipe;
  const parts = kitPartsFor(layout.run, 'in-line');
  for (const mark of parts.length > 0 ? marks.every(flangeEvery, 0.62) : [])
    fitInLine(layout, mark, flangeEvery / 4, parts);
  return parts.length > 0;
}

/** Puts the kit's handwheel, if it has one, at a height on a stem's axes. */
export function putKitWheel(stem: Jig, run: Run, height: number, diameter: number): boolean {
  const [wheel] = loosePartsFor(run, 'handwheel');
  if (wheel) putKitPart(stem.at([0, 0, height]).reversed(), run, wheel, diameter);
  return wheel !== undefined;
}

/** Puts a label plate of the kit, `length` wide, with its back at a depth on axes that face the reader. */
export function putKitLabel(plate: Jig, run: Run, part: KitPart, back: number, length: number): void {
  putKitPart(plate.at([0, 0, back - part.bounds.min[2] * length]), run, part, length);
}
