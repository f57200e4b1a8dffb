import { dot } from '../../math/vec3.js';
import { HUB_TIP, REDUCER_TIP } from '../../parts/fitting-shapes.js';
import { hasGlow } from '../../project/styles.js';
import type { Jig } from '../assembly.js';
import { isWelded } from '../flanges.js';
import type { Finish } from '../piece.js';
import type { Run } from '../run.js';
import { reachWithin, type Port, type FittingBuilder } from './fitting-builder.js';

/** From a tee's centre to the ends of its run, in pipe diameters. */
const TEE_HALF = 0.9;
/** The length of a reducer, in diameters of its large end. */
export const REDUCER_LENGTH = 0.9;
/** The share of a reducing port that keeps the hub's size. */
const BARREL_SHARE = 0.55;
/** A knuckle's diameter, in diameters of its largest arm. It must hide the arms' ends even when it has few sides. */
const KNUCKLE_SWELL = 1.22;
/** A pipe that is at least this share of another's size needs no reducer. */
const SAME_SIZE = 0.98;
const STRAIGHT = 1 - 1e-9;

/** A fitting's diameter, in pipe diameters. A butt-welded one is nearly flush, and a socket goes round the pipe. */
const bodySwell = (run: Run): number => (isWelded(run) || run.jacketed ? 1.02 : 1.08);

export const needsReducer = ({ run }: Port, size: number): boolean => run.size < SAME_SIZE * size;

/** A taper from the jig's origin along +Z. Each cone halves the size, and the last one runs on inside the small pipe. */
export function stackCones(jig: Jig, finish: Finish, large: number, small: number, length: number): void {
  if (small > 0.75 * large) return jig.stack('hub', finish, large, 0, length);
  const cones = Math.ceil(Math.log(small / large) / Math.log(REDUCER_TIP) - 0.1);
  const zAt = (cone: number): number => (length * (1 - REDUCER_TIP ** cone)) / (1 - REDUCER_TIP ** cones);
  for (let i = 0; i < cones; i++) jig.stack('reducer', finish, large * REDUCER_TIP ** i, zAt(i), zAt(i + 1));
}

/** A cone from `size` at `from` down to the port's own size by `to`. */
export function addReducer(builder: FittingBuilder, port: Port, wide: Run, from: number, to: number): void {
  const [{ size }, finish] = [wide, wide.palette.casting];
  const [large, small] = [bodySwell(port.run) * size, port.run.size];
  builder.draw(port, from, (jig) => {
    const lip = Math.min(0.12 * size, (to - from) / 4);
    jig.stack('collar', finish, 1.04 * large, -lip / 2, lip / 2);
    stackCones(jig, finish, large, small, to - from);
  });
}

/** Draws a port at its own pipe's size, from where it comes out of the hub. */
function addOutlet(builder: FittingBuilder, port: Port, reach: number, buried: number): void {
  const { run } = port;
  const from = Math.min(buried, reach);
  // A conduit's own shell runs into the hub, so that its glow does too.
  const isBare = hasGlow(run.pipe) || reach - from < port.mouth.half;
  if (!isBare)
    builder.draw(port, 0, (jig) => jig.stack('rod', run.palette.skin, bodySwell(run) * run.size, from, reach));
  builder.close(port, reach, isBare ? from : reach);
}

/** The reinforced foot of a branch that is much smaller than its run. */
function addBoss(builder: FittingBuilder, port: Port, hub: Run, reach: number): void {
  const width = (1.1 * bodySwell(port.run) * port.run.size) / HUB_TIP;
  if (width > 0.9 * hub.size) return;
  const from = 0.9 * Math.sqrt(hub.size ** 2 - width ** 2) * 0.5;
  const to = Math.min(reach - port.mouth.half, hub.size / 2 + 0.45 * port.run.size);
  if (to > hub.size / 2) builder.draw(port, 0, (jig) => jig.stack('hub', hub.palette.casting, width, from, to));
}

/** Whether the two halves of a run can be one piece, which saves a ring and the seam in its wear. */
const isOnePiece = ([first, second]: Port[]): boolean =>
  first.pipe === second.pipe && !hasGlow(first.pipe) && dot(first.outward, second.outward) < -STRAIGHT;

/** Tees, crosses and laterals on a straight run; where there is none, a knuckle with an outlet for each arm. */
export function makeRoundHub(builder: FittingBuilder): void {
  const { ports } = builder;
  const hub = ports.reduce((largest, { run }) => (run.size > largest.size ? run : largest), ports[0].run);
  const pair = builder.findRun();
  const halfOf = (port: Port): number => Math.max(TEE_HALF * hub.size, builder.crotchOf(port) + 0.3 * hub.size);
  const barrelOf = (port: Port, reach: number): number => (needsReducer(port, hub.size) ? BARREL_SHARE * reach : reach);
  const reachOf = (port: Port): number =>
    reachWithin(port, halfOf(port) / (needsReducer(port, hub.size) ? BARREL_SHARE : 1));
  const barrel = pair?.every((port) => barrelOf(port, reachOf(port)) >= 0.5 * hub.size) ? pair : undefined;

  builder.list(ports.length > 2 ? builder.shapeName : 'knuckle');
  const knuckle = KNUCKLE_SWELL * hub.size;
  if (!barrel)
    builder.draw(ports[0], 0, (jig) => jig.stack('ball', hub.palette.casting, knuckle, -knuckle / 2, knuckle / 2));
  for (const port of ports) {
    if (barrel?.includes(port)) {
      const reach = reachOf(port);
      if (!needsReducer(port, hub.size)) {
        if (!isOnePiece(barrel)) addOutlet(builder, port, reach, 0);
        else if (port === barrel[0]) addOutlet(builder, port, reach, -reachOf(barrel[1]));
        else builder.close(port, reach);
        continue;
      }
      const end = barrelOf(port, reach);
      builder.draw(port, 0, (jig) => jig.stack('rod', hub.palette.casting, bodySwell(port.run) * hub.size, 0, end));
      addReducer(builder, port, hub, end, reach);
      builder.close(port, reach, end);
      continue;
    }
    const { size } = port.run;
    const tilt = barrel ? Math.abs(dot(port.outward, barrel[0].outward)) : 0;
    const skin = Math.max(builder.crotchOf(port), (barrel ? hub.size : knuckle) / 2);
    const reach = reachWithin(port, skin + Math.min(0.4 * hub.size, size) + (barrel ? 0 : port.mouth.half));
    const inside = Math.sqrt(Math.max(0, (0.9 * hub.size) ** 2 - (bodySwell(port.run) * size) ** 2)) / 2;
    if (barrel && tilt < 0.05) addBoss(builder, port, hub, reach);
    addOutlet(builder, port, reach, Math.max(0, inside - (tilt * size) / 2));
  }
}

/** The smallest way to join round ends: they run into a ball that is no wider than the largest of them. */
export function makeMitre(builder: FittingBuilder): void {
  const [lead] = builder.ports;
  const size = Math.max(...builder.ports.map(({ run }) => run.size));
  builder.list('mitre joint');
  builder.draw(lead, 0, (jig) => jig.stack('ball', lead.run.palette.casting, size, -size / 2, size / 2));
  for (const port of builder.ports) builder.take(port, 0, builder.crotchOf(port) + size / 2);
}

/** Two round pipes of different sizes, in line. */
export function makeReducer(builder: FittingBuilder): void {
  const [large, small] = builder.ports;
  const reach = reachWithin(small, REDUCER_LENGTH * large.run.size);
  builder.list('reducer');
  addReducer(builder, small, large.run, 0, reach);
  builder.take(large, 0, large.run.size / 2);
  builder.close(small, reach, 0);
}
