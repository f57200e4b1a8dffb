import type { KitPart } from '../../kit/kit.js';
import { negate } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { isLadder } from '../../project/styles.js';
import type { Ending } from '../end-fittings.js';
import { topOf, type Run } from '../run.js';
import { flangeLength, kitPartsFor, loosePartsFor, meetsInRoll, putKitPart } from './kit-pieces.js';

/** A grille overlaps its duct by this ratio. */
const GRILLE_LIP = 1.03;

/** A cap or an end piece reaches to the pipe's end, and stands upright if its section lets it. */
const portEnding =
  (part: KitPart): Ending =>
  (jig, run) => {
    const { station } = jig.assembly;
    const depth = part.length * run.size;
    const up = run.section.round && meetsInRoll(run, part, topOf(station), station) ? topOf(station) : jig.up;
    putKitPart(jig.at([0, 0, depth], negate(jig.forward), up), run, part, run.size);
    if (part.role === 'end-piece') jig.encloseInBox();
    return [depth + flangeLength(run), depth];
  };

/** A grille is stretched over the section, with a dark plate behind it to hide the inside of the run. */
const grilleEnding =
  (part: KitPart): Ending =>
  (jig, run) => {
    const { round, width, height } = run.section;
    const { min, max } = part.bounds;
    const depth = (max[2] - min[2]) * run.size;
    const size = [width / (max[0] - min[0]), height / (max[1] - min[1])].map((side) => GRILLE_LIP * side);
    putKitPart(jig.at([0, 0, max[2] * run.size]).reversed(), run, part, [size[0], size[1], run.size]);
    jig.put(
      round ? 'cylinder' : 'box',
      run.palette.rubber,
      [0, 0, 1.5 * depth],
      [0.99 * width, 0.99 * height, depth / 2],
    );
    return [2 * depth, depth];
  };

/** The kit's parts for a free end, the best first. With no other fitting asked for, an end piece is the pipe's outlet. */
function partsForEnd(run: Run, asked: Pipe['endFitting'], isStart: boolean): KitPart[] {
  const { round } = run.section;
  const caps = kitPartsFor(run, 'cap');
  const endPieces = loosePartsFor(run, 'end-piece');
  const grilles = loosePartsFor(run, 'grille').filter(({ ports }) => round === !ports[0].symmetry);
  if (asked === 'cap') return [...caps, ...(round ? [] : grilles)];
  if (asked === 'flange') return [...(isStart ? [] : endPieces), ...(round ? [] : grilles), ...caps];
  if (asked === 'grille' || asked === 'diffuser') return grilles;
  return asked === 'tap' || asked === 'sprinkler-head' ? endPieces : [];
}

/** The ways that a kit has to close a free end, by name. */
export const kitEndings = (run: Run, asked: Pipe['endFitting'], isStart: boolean): [string, Ending][] =>
  (run.kit && !isLadder(run.pipe) ? partsForEnd(run, asked, isStart) : []).map((part) => [
    part.name,
    part.role === 'grille' ? grilleEnding(part) : portEnding(part),
  ]);
