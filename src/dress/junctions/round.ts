import { dot } from '../../math/vec3.js';
import { HUB_TIP, REDUCER_TIP } from '../../parts/fitting-shapes.js';
import { hasGlow } from '../../project/styles.js';
import { isWelded } from '../flanges.js';
import type { Run } from '../run.js';
import { reachWithin, type Limb, type Workpiece } from './workpiece.js';

/** From a tee's centre to the ends of its run, in sizes. */
const TEE_HALF = 0.9;
/** The length of a reducer, in sizes of its large end. */
export const REDUCER_LENGTH = 0.9;
/** The share of a reducing limb that keeps the hub's size. */
const BARREL_SHARE = 0.55;
/** A knuckle's diameter over its largest arm's. It hides their ends even when it has few sides. */
const KNUCKLE_SWELL = 1.22;
/** Sizes that differ by less need no reducer. */
const SAME_SIZE = 0.98;

/** A fitting's body over the pipe that it joins. A butt-welded one is nearly flush, and a socket takes the pipe inside. */
const bodySwell = (run: Run): number => (isWelded(run) || run.jacketed ? 1.02 : 1.08);

export const needsReducer = ({ run }: Limb, size: number): boolean => run.size < SAME_SIZE * size;

/** A cone from `size` at `from` down to the limb's own size by `to`. */
export function addReducer(work: Workpiece, limb: Limb, wide: Run, from: number, to: number): void {
  const [{ size }, finish] = [wide, wide.palette.casting];
  const [large, small] = [bodySwell(limb.run) * size, limb.run.size];
  work.draw(limb, from, (jig) => {
    const lip = Math.min(0.12 * size, (to - from) / 4);
    jig.stack('collar', finish, 1.04 * large, -lip / 2, lip / 2);
    if (small > 0.75 * large) return jig.stack('hub', finish, large, 0, to - from);
    // Each cone halves the size, and the last one runs on inside the pipe.
    const cones = Math.ceil(Math.log(small / large) / Math.log(REDUCER_TIP) - 0.1);
    const zAt = (cone: number): number => ((to - from) * (1 - REDUCER_TIP ** cone)) / (1 - REDUCER_TIP ** cones);
    for (let i = 0; i < cones; i++) jig.stack('reducer', finish, large * REDUCER_TIP ** i, zAt(i), zAt(i + 1));
  });
}

/** A limb of its own size, from where it comes out of the hub. */
function addOutlet(work: Workpiece, limb: Limb, reach: number, buried: number): void {
  const { run } = limb;
  const from = Math.min(buried, reach);
  // A conduit's own shell runs into the hub, so that its glow does too.
  const isBare = hasGlow(run.pipe) || reach - from < limb.mouth.half;
  if (!isBare) work.draw(limb, 0, (jig) => jig.stack('rod', run.palette.skin, bodySwell(run) * run.size, from, reach));
  work.close(limb, reach, isBare ? from : reach);
}

/** The reinforced foot of a branch that is much smaller than its run. */
function addBoss(work: Workpiece, limb: Limb, hub: Run, reach: number): void {
  const width = (1.1 * bodySwell(limb.run) * limb.run.size) / HUB_TIP;
  if (width > 0.9 * hub.size) return;
  const from = 0.9 * Math.sqrt(hub.size ** 2 - width ** 2) * 0.5;
  const to = Math.min(reach - limb.mouth.half, hub.size / 2 + 0.45 * limb.run.size);
  if (to > hub.size / 2) work.draw(limb, 0, (jig) => jig.stack('hub', hub.palette.casting, width, from, to));
}

/** Tees, crosses and laterals on a straight run; where there is none, a knuckle with an outlet for each arm. */
export function makeRoundHub(work: Workpiece): void {
  const { limbs } = work;
  const hub = limbs.reduce((largest, { run }) => (run.size > largest.size ? run : largest), limbs[0].run);
  const pair = work.findRun();
  const halfOf = (limb: Limb): number => Math.max(TEE_HALF * hub.size, work.crotchOf(limb) + 0.3 * hub.size);
  const barrelOf = (limb: Limb, reach: number): number => (needsReducer(limb, hub.size) ? BARREL_SHARE * reach : reach);
  const reachOf = (limb: Limb): number =>
    reachWithin(limb, halfOf(limb) / (needsReducer(limb, hub.size) ? BARREL_SHARE : 1));
  const barrel = pair?.every((limb) => barrelOf(limb, reachOf(limb)) >= 0.5 * hub.size) ? pair : undefined;

  work.list(limbs.length > 2 ? work.shapeName : 'knuckle');
  const knuckle = KNUCKLE_SWELL * hub.size;
  if (!barrel)
    work.draw(limbs[0], 0, (jig) => jig.stack('ball', hub.palette.casting, knuckle, -knuckle / 2, knuckle / 2));
  for (const limb of limbs) {
    if (barrel?.includes(limb)) {
      const reach = reachOf(limb);
      if (!needsReducer(limb, hub.size)) {
        addOutlet(work, limb, reach, 0);
        continue;
      }
      const end = barrelOf(limb, reach);
      work.draw(limb, 0, (jig) => jig.stack('rod', hub.palette.casting, bodySwell(limb.run) * hub.size, 0, end));
      addReducer(work, limb, hub, end, reach);
      work.close(limb, reach, end);
      continue;
    }
    const { size } = limb.run;
    const tilt = barrel ? Math.abs(dot(limb.outward, barrel[0].outward)) : 0;
    const skin = Math.max(work.crotchOf(limb), (barrel ? hub.size : knuckle) / 2);
    const reach = reachWithin(limb, skin + Math.min(0.4 * hub.size, size) + (barrel ? 0 : limb.mouth.half));
    const inside = Math.sqrt(Math.max(0, (0.9 * hub.size) ** 2 - (bodySwell(limb.run) * size) ** 2)) / 2;
    if (barrel && tilt < 0.05) addBoss(work, limb, hub, reach);
    addOutlet(work, limb, reach, Math.max(0, inside - (tilt * size) / 2));
  }
}

/** Two round pipes of different sizes, in line. */
export function makeReducer(work: Workpiece): void {
  const [large, small] = work.limbs;
  const reach = reachWithin(small, REDUCER_LENGTH * large.run.size);
  work.list('reducer');
  addReducer(work, small, large.run, 0, reach);
  work.take(large, 0, large.run.size / 2);
  work.close(small, reach, 0);
}
