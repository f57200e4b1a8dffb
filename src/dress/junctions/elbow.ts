import { advance, angleBetween, cross, dot, negate, normalize, rotateAbout } from '../../math/vec3.js';
import { TIGHTEST_BEND } from '../../project/section.js';
import { isLadder } from '../../project/styles.js';
import { runSolids } from '../../route/run-solids.js';
import { addRun } from '../add-run.js';
import { runOf } from '../run.js';
import { reachWithin, type FittingBuilder } from './fitting-builder.js';
import { addReducer, needsReducer, REDUCER_LENGTH } from './round.js';

const SAME_WAY = 0.999;

/** Joins two ends with a bend of the larger, and a reducer after it if they differ. False if no bend suits them. */
export function makeElbow(builder: FittingBuilder): boolean {
  const { point, fitting } = builder;
  const [lead, other] = builder.ports;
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

  // The bend runs in the direction of the larger pipe, so that glow and cables carry on through it.
  const points = [advance(point, lead.outward, reach), point, advance(point, other.outward, reach)];
  const arrives = lead.way < 0;
  if (!arrives) points.reverse();
  const line = { points, radii: [0, radius, 0], closed: false, up: arrives ? lead.up : farUp, crossings: [] };
  addRun(fitting, runOf(lead.pipe, line), new Map());
  for (const piece of fitting.pieces) piece.distance += arrives ? -reach : reach - radius * angle;
  for (const item of fitting.items) item.point = point;
  fitting.items.length = 1;
  fitting.solids.push(...runSolids(line, section));
  builder.close(lead, reach);
  if (reducer > 0) {
    builder.list('reducer');
    addReducer(builder, other, lead.run, reach, reach + reducer);
  }
  builder.close(other, reach + reducer, reach);
  return true;
}
