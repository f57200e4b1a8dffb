import { isLadder } from '../../project/styles.js';
import { makeBoxHub, makeTrayOutlets } from './boxes.js';
import { makeElbow } from './elbow.js';
import type { Fitting, Junction } from './junction.js';
import { makeReducer, makeRoundHub, needsReducer } from './round.js';
import { liesInOnePlane, makeTrayHub } from './trays.js';
import { dot } from '../../math/vec3.js';
import { reachWithin, Workpiece, type Limb } from './workpiece.js';

const isRound = ({ run }: Limb): boolean => run.section.round;

function haveOneSection(a: Limb, b: Limb): boolean {
  if (isRound(a) && isRound(b)) return !needsReducer(b, a.run.size);
  const [first, second] = [a.run.section, b.run.section];
  return a.run.shape.section === b.run.shape.section && first.width === second.width && first.height === second.height;
}

/** Two ends that need no hub: a plain joint, a reducer or an elbow. False if they do need one. */
function joinTwo(work: Workpiece): boolean {
  const [lead, other] = work.limbs;
  const isSame = haveOneSection(lead, other);
  const areRound = isRound(lead) && isRound(other);
  if (!isSame && !areRound) return false;
  if (!work.findRun()) return makeElbow(work);
  if (!isSame) {
    if (reachWithin(other, Infinity) === 0) return false;
    makeReducer(work);
    return true;
  }
  if (!areRound && Math.abs(dot(lead.up, other.up)) < 0.999) return false;
  work.list(lead.mouth.name ?? 'coupling');
  work.draw(lead, 0, (jig) => lead.mouth.draw(jig));
  for (const limb of work.limbs) work.take(limb, 0, lead.mouth.half + lead.run.size / 4);
  return true;
}

/** The fitting for any arms, of any sizes and at any angles. It depends on nothing but them, and is never left out. */
export function makeFitting(junction: Junction): Fitting {
  const work = new Workpiece(junction);
  const { limbs } = work;
  if (limbs.length === 2 && joinTwo(work)) return work.fitting;
  const isTrayOutlet = (limb: Limb): boolean => (limb.isEnd ? isRound(limb) : isLadder(limb.pipe));
  if (limbs.every(isRound)) makeRoundHub(work);
  else if (liesInOnePlane(work)) makeTrayHub(work);
  else if (limbs.every(isTrayOutlet)) makeTrayOutlets(work);
  else makeBoxHub(work);
  return work.fitting;
}
