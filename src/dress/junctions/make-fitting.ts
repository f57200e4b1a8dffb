import { dot } from '../../math/vec3.js';
import type { AssetLibrary } from '../../parts/asset-library.js';
import { isLadder } from '../../project/styles.js';
import { makeKitJunction } from '../kit/kit-junctions.js';
import { makeBoxHub, makeTrayOutlets } from './boxes.js';
import { makeElbow } from './elbow.js';
import { reachWithin, FittingBuilder, type Port } from './fitting-builder.js';
import type { Fitting, FittingForm, Junction } from './junction.js';
import { makeMitre, makeReducer, makeRoundHub, needsReducer } from './round.js';
import { makeStubIn } from './stub-in.js';
import { liesInOnePlane, makeTrayHub } from './trays.js';

const isRound = ({ run }: Port): boolean => run.section.round;

function haveOneSection(a: Port, b: Port): boolean {
  if (isRound(a) && isRound(b)) return !needsReducer(b, a.run.size);
  const [first, second] = [a.run.section, b.run.section];
  return a.run.shape.section === b.run.shape.section && first.width === second.width && first.height === second.height;
}

/** Two ends that need no hub: a plain joint, a reducer or an elbow. False if they do need one. */
function joinTwo(builder: FittingBuilder): boolean {
  const [lead, other] = builder.ports;
  const isSame = haveOneSection(lead, other);
  const areRound = isRound(lead) && isRound(other);
  if (!isSame && !areRound) return false;
  if (!builder.findRun()) return makeElbow(builder);
  if (!isSame) {
    if (reachWithin(other, Infinity) === 0) return false;
    makeReducer(builder);
    return true;
  }
  if (!areRound && Math.abs(dot(lead.up, other.up)) < 0.999) return false;
  builder.list(lead.mouth.name ?? 'coupling');
  builder.draw(lead, 0, (jig) => lead.mouth.draw(jig));
  for (const port of builder.ports) builder.take(port, 0, lead.mouth.half + lead.run.size / 4);
  return true;
}

function makeCompact(builder: FittingBuilder): void {
  const { ports } = builder;
  const run = builder.findRun();
  if (liesInOnePlane(builder)) makeTrayHub(builder);
  else if (run && haveOneSection(...run) && (ports.length > 2 || isRound(run[0]))) makeStubIn(builder, run);
  else if (ports.every(isRound)) makeMitre(builder);
  else makeBoxHub(builder);
}

/** The fitting for any arms, of any sizes and at any angles. It depends on nothing but them and the form. */
export function makeFitting(junction: Junction, form: FittingForm = 'standard', assets?: AssetLibrary): Fitting {
  const builder = new FittingBuilder(junction, form === 'compact', assets);
  const { ports } = builder;
  if (!builder.isCompact && makeKitJunction(builder)) return builder.fitting;
  if (!builder.isCompact && ports.length === 2 && joinTwo(builder)) return builder.fitting;
  const isTrayOutlet = (port: Port): boolean => (port.isEnd ? isRound(port) : isLadder(port.pipe));
  if (builder.isCompact) makeCompact(builder);
  else if (ports.every(isRound)) makeRoundHub(builder);
  else if (liesInOnePlane(builder)) makeTrayHub(builder);
  else if (ports.every(isTrayOutlet)) makeTrayOutlets(builder);
  else makeBoxHub(builder);
  return builder.fitting;
}
