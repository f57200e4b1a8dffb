import { advance, angleBetween, cross, dot, negate, normalize, rotateAbout } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import { runSolids } from '../../route/run-solids.js';
import { runOf } from '../run.js';
import { addRun } from '../add-run.js';
import { addReducer, needsReducer, REDUCER_LENGTH } from './round.js';
import { reachWithin, type Workpiece } from './workpiece.js';

/** Of the size: any tighter, and the inside of a bend folds through itself. */
const TIGHTEST_BEND = 0.55;
const SAME_WAY = 0.999;

/** Joins two ends with a bend of the larger, and a reducer after it if they differ. False if no bend suits them. */
export function makeElbow(work: Workpiece): boolean {
  const { point, fitting } = work;
  const [lead, other] = work.limbs;
  const { section, size } = lead.run;
  const angle = angleBetween(negate(lead.outward), other.outward);
  const reducer = needsReducer(other, size) ? Math.min(REDUCER_LENGTH * size, other.room / 3) : 0;
  const wanted = Math.max(section.bendRadius * Math.tan(angle / 2), size / 2);
  const reach = Math.min(reachWithin(lead, wanted), reachWithin(other, wanted + reducer) - reducer);
  const radius = reach / Math.tan(angle / 2);
  if (radius < TIGHTEST_BEND * size) return false;
  const farUp = rotateAbout(lead.up, normalize(cross(other.outward, lead.outward)), angle);
  const match = dot(farUp, other.up);
  if (!section.round && (isLadder(lead.pipe) ? match : Math.abs(match)) < SAME_WAY) return false;

  // It runs the way that its lead does, so that glow and cables carry on through it.
  const points = [advance(point, lead.outward, reach), point, advance(point, other.outward, reach)];
  const arrives = lead.way < 0;
  if (!arrives) points.reverse();
  const line = { points, radii: [0, radius, 0], closed: false, up: arrives ? lead.up : farUp, crossings: [] };
  addRun(fitting, runOf(lead.pipe, line), new Map());
  for (const piece of fitting.pieces) piece.distance += arrives ? -reach : reach - radius * angle;
  for (const item of fitting.items) item.point = point;
  fitting.items.length = 1;
  fitting.solids.push(...runSolids(line, section));
  work.close(lead, reach);
  if (reducer > 0) {
    work.list('reducer');
    addReducer(work, other, lead.run, reach, reach + reducer);
  }
  work.close(other, reach + reducer, reach);
  return true;
}
