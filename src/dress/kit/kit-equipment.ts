import { partsOf, type KitPart } from '../../kit/kit.js';
import { negate, type Vec3 } from '../../math/vec3.js';
import { Assembly, type Jig } from '../assembly.js';
import type { Ending } from '../end-fittings.js';
import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import type { Run } from '../run.js';
import { flangeLength } from './bends.js';
import { meetsInRoll, pickBy, putKitPart, topTurning } from './kit-pieces.js';

/** The parts of a role that a pipe can take from its kit. */
export const kitPartsFor = ({ kit, section }: Run, role: KitPart['role']): KitPart[] =>
  kit && section.round === (role !== 'grille') ? partsOf(kit, role) : [];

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
  const room = half + (run.pipe.kitRoom ? flangeLength(run) : 0) + 0.1 * run.size;
  const turned = [...stems].map((stem) => topTurning(part.stem!, span.forward, stem));
  const tops = turned.filter((up) => !run.pipe.kitRoom || meetsInRoll(part, up, span));
  function* ways(along: number): Iterable<Assembly> {
    for (const up of tops.length > 0 ? tops : [span.up]) {
      const assembly = new Assembly(run, part.name, span, along, room);
      const jig = assembly.jig(up).at([0, 0, -half]);
      putKitPart(jig, run, part, run.size);
      if (part.role === 'valve') jig.encloseInBox();
      else jig.encloseInCylinder();
      assembly.gap = [along - half, along + half];
      yield assembly;
    }
  }
  return layout.fitNear(mark, { half: room, range }, ways);
}

/** A kit's rings and other in-line parts take the place of the style's joints. */
export function fitKitJoints(layout: Layout, marks: Marks): void {
  const { flangeEvery } = layout.run.pipe;
  const parts = kitPartsFor(layout.run, 'in-line');
  for (const mark of parts.length > 0 ? marks.every(flangeEvery, 0.62) : [])
    fitInLine(layout, mark, flangeEvery / 4, parts);
}

/** Puts the kit's handwheel, if it has one, at a height on a stem's axes. */
export function putKitWheel(stem: Jig, run: Run, height: number, diameter: number): boolean {
  const [wheel] = kitPartsFor(run, 'handwheel');
  if (wheel) putKitPart(stem.at([0, 0, height]).reversed(), run, wheel, diameter);
  return wheel !== undefined;
}

const capEnding =
  (part: KitPart): Ending =>
  (jig, run) => {
    const depth = part.length * run.size;
    putKitPart(jig.at([0, 0, depth], negate(jig.forward)), run, part, run.size);
    return [depth + (run.pipe.kitRoom ? flangeLength(run) : 0), depth];
  };

/** A grille is stretched over the section, with a dark plate behind it to hide the inside of the duct. */
const grilleEnding =
  (part: KitPart): Ending =>
  (jig, run) => {
    const { width, height } = run.section;
    const ownHeight = part.tiers[0].reduce(
      (most, { positions }) => positions.reduce((top, y, i) => (i % 3 === 1 ? Math.max(top, 2 * y) : top), most),
      0,
    );
    const depth = 2 * part.length * run.size;
    putKitPart(jig.at([0, 0, depth / 2]), run, part, [1.03 * width, (1.03 * height) / ownHeight, run.size]);
    jig.put('box', run.palette.rubber, [0, 0, 1.5 * depth], [0.99 * width, 0.99 * height, depth / 2]);
    return [2 * depth, depth];
  };

/** The ways that a kit has to close a free end. */
export const kitEndings = (run: Run): [string, Ending][] => [
  ...kitPartsFor(run, 'cap').map((part): [string, Ending] => [part.name, capEnding(part)]),
  ...kitPartsFor(run, 'grille').map((part): [string, Ending] => [part.name, grilleEnding(part)]),
];
