import { nearestOnSegment } from '../math/segments.js';
import { angleBetween, distance, subtract, type Vec3 } from '../math/vec3.js';
import { centreAlong, type Sweep } from './ring.js';
import { bendStepsOf } from './strip.js';

/** A chord may stray this much farther where it lies above a sagging cable, since nothing rests on a cable. */
const SAG_ALLOWANCE = 2.5;
/** Radians that one band may span: where the cable hangs free, whose outline shows most, and where it is held. */
const MAX_TURN = { free: Math.PI / 9, held: Math.PI / 4 };
/** Below this error in metres, a free cable's bands turn less in proportion. */
const SMOOTH_BELOW = 0.004;
/** Weights for sway are blended along a band, so one band may span only this much of their range. */
const MAX_SWAY_STEP = 0.35;

/** Metres: the error that the gap under a resting cable hides, and by which a coarser one is cut to keep within that. */
const [RESTING_ERROR, RESTING_CUT] = [0.003, 0.015];

const forwardOf = ({ matrix }: Sweep): Vec3 => [matrix[8], matrix[9], matrix[10]];

/** A cable is many slight bends. These are the ones whose last ring can be left out, within `error` metres. */
export function skippedRings(sweeps: Sweep[], reach: number, error: number): Set<number> {
  const skipped = new Set<number>();
  const isSlight = (sweep: Sweep): boolean => !sweep.bend || bendStepsOf(sweep, reach, error) === 1;
  const isOneBand = (first: number, last: number): boolean => {
    const band = sweeps.slice(first, last + 1);
    const [from, to] = [centreAlong(sweeps[first], 0), centreAlong(sweeps[last], 1)];
    const weights = band.flatMap(({ sway }) => sway ?? 0);
    // A cable has no sway where something is near it. Only distant LODs and tight budgets may cut into that.
    const isClose = weights.includes(0);
    const allowed = isClose ? Math.max(Math.min(error, RESTING_ERROR), error - RESTING_CUT) : error;
    const isNear = (point: Vec3): boolean => {
      const nearest = nearestOnSegment(from, to, point);
      const gap = distance(nearest, point);
      return gap <= allowed * (subtract(nearest, point)[1] > gap / 2 ? SAG_ALLOWANCE : 1);
    };
    return (
      Math.max(...weights) - Math.min(...weights) <= MAX_SWAY_STEP &&
      angleBetween(forwardOf(sweeps[first]), forwardOf(sweeps[last])) + (sweeps[last].bend?.angle ?? 0) <=
        (isClose ? MAX_TURN.held : MAX_TURN.free * Math.min(1, error / SMOOTH_BELOW)) &&
      band.every((sweep) => isSlight(sweep) && isNear(centreAlong(sweep, 0.5)) && isNear(centreAlong(sweep, 1)))
    );
  };
  for (let first = 0, next = 1; next < sweeps.length; next++) {
    if (isOneBand(first, next)) skipped.add(next - 1);
    else first = next;
  }
  return skipped;
}
