// The masks of swept pieces. X runs along the pipe and wraps at a joint; Y goes once round it, from the underside.
import type { Seam } from '../parts/surfaces.js';
import { blankMask, hump, type Mask } from './mask.js';
import { fractalNoise } from './noise.js';
import { PATTERN } from './patterns.js';

export const RUN_MASK = { width: PATTERN.width, height: 128 };
const { width, height } = RUN_MASK;

/** How far a joint's stain spreads, as a share of the mask's length. Run-off streaks reach further on the +X side. */
export const STAIN_REACH = { ahead: 0.2, behind: 0.1 };
const EXPOSURE = { base: 0.14, cloud: 0.3, underside: 0.16, joint: 0.42, streak: 0.46, drip: 0.32 };

/** The occlusion that a joint casts on the pipe, and how many units it reaches. */
const JOINT_SHADOW = { depth: 0.6, reach: 48 };

const fromSeam = (y: number): number => Math.min(y + 0.5, height - y - 0.5);
const undersideAt = (y: number): number => hump(fromSeam(y), 0.42 * height);
/** The distance to the nearest of some marks that lie `pitch` apart. */
const fromMark = (at: number, pitch: number): number => Math.abs(at - pitch * Math.round(at / pitch));

const noiseLine = (length: number, waves: number, seed: number): Float32Array =>
  fractalNoise({ width: length, height: 4 }, { lattice: { width: waves, height: 1 }, octaves: 3, gain: 0.8, seed });

let weather: Float32Array | undefined;

/** Clouds of damp, and the drips that run round the sides to the underside. */
function weathering(): Float32Array {
  const values = fractalNoise(RUN_MASK, { lattice: { width: 7, height: 2 }, octaves: 2, gain: 0.6, seed: 30 });
  const drips = noiseLine(width, 60, 31);
  for (let y = 0; y < height; y++) {
    const level = EXPOSURE.base + EXPOSURE.underside * undersideAt(y);
    const onSide = EXPOSURE.drip * hump(fromSeam(y) - 0.17 * height, 0.28 * height);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      values[at] = level + EXPOSURE.cloud * (values[at] - 0.5) + onSide * (drips[x] - 0.5);
    }
  }
  return values;
}

function addJointStain({ exposure, cavity }: Mask): void {
  const [ahead, behind] = [STAIN_REACH.ahead * width, STAIN_REACH.behind * width];
  const streaks = noiseLine(height, 9, 32);
  for (let y = 0; y < height; y++) {
    const spread = behind * (0.45 + 0.55 * undersideAt(y));
    const runOff = ahead * Math.min(1, Math.max(0.1, 2.6 * (streaks[y] - 0.42) + 0.3 * undersideAt(y)));
    for (let x = -Math.floor(behind); x < ahead; x++) {
      const ring = EXPOSURE.joint * hump(x, spread);
      const streak = x > 0 ? EXPOSURE.streak * Math.sqrt(Math.max(0, 1 - x / runOff)) * (runOff / ahead) : 0;
      const at = y * width + ((x + width) % width);
      exposure[at] += Math.max(ring, streak);
      cavity[at] = JOINT_SHADOW.depth * hump(x, JOINT_SHADOW.reach);
    }
  }
}

/** The weld that closes a rolled tube. It lies high on one side. */
function addWeldSeam({ relief, exposure }: Mask): void {
  const middle = 0.36 * height;
  for (let y = Math.floor(middle) - 3; y <= middle + 3; y++) {
    const bead = hump(y + 0.5 - middle, 2.4);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      relief[at] += bead * (0.2 + 0.03 * Math.sin((x * Math.PI) / 2));
      exposure[at] += 0.06 * bead;
    }
  }
}

const SHEETS = 3;
const SCREW_PITCH = width / 18;

/** Sheets of cladding: each has a crimped end and a swaged bead, and is screwed down along its lap. */
function addLaps({ relief, exposure, cavity }: Mask): void {
  const [sheet, lap] = [width / SHEETS, 0.23 * height];
  const fromEnd = Float32Array.from({ length: width }, (_, x) => (x + 0.5 + sheet / 2) % sheet);
  const beads = fromEnd.map((at) => 1.1 * hump(at - 20, 4.5) + 1.1 * hump(at - sheet + 9, 4.5));
  const [crimps, gaps] = [fromEnd.map((at) => hump(at - 7, 8)), fromEnd.map((at) => hump(at - 1, 1.6))];
  for (let y = 0; y < height; y++) {
    const past = y + 0.5 - lap;
    const [flute, edge] = [0.45 * Math.sin((y * Math.PI) / 2), hump(past + 0.4, 1.1)];
    const hasScrews = Math.abs(past - 3) < 2;
    const overlap = past > 0 ? 0.6 * hump(past, 9) : 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const screw = hasScrews ? hump(Math.hypot(fromMark(x, SCREW_PITCH) / 1.5, past - 3), 1.7) : 0;
      const gap = Math.max(gaps[x], edge);
      relief[at] += beads[x] + crimps[x] * flute + overlap + 1.2 * screw - 0.4 * gaps[x];
      cavity[at] = Math.max(cavity[at], 0.6 * gap, 0.4 * screw);
      exposure[at] += 0.2 * gap + 0.06 * crimps[x];
    }
  }
}

/** A duct's corners are locked seams, which get knocked, and its flat sheets ripple a little. */
function addCorners({ relief, exposure, cavity }: Mask): void {
  const ripple = noiseLine(width, 5, 33);
  for (let y = 0; y < height; y++) {
    const fromCorner = fromMark(y + 0.5 - height / 8, height / 4);
    const [edge, fold, belly] = [hump(fromCorner, 2.2), hump(fromCorner - 1.5, 1), 1 - hump(fromCorner, height / 8)];
    for (let x = 0, at = y * width; x < width; x++, at++) {
      relief[at] += 4 * belly * (ripple[x] - 0.5) - 0.7 * fold;
      cavity[at] += 0.2 * fold;
      exposure[at] += 0.24 * edge;
    }
  }
}

export type RunSeam = Seam | 'corners' | 'none';
const SEAMS: Record<RunSeam, (mask: Mask) => void> = {
  none: () => {},
  weld: addWeldSeam,
  lap: addLaps,
  corners: addCorners,
};
export const RUN_SEAMS = Object.keys(SEAMS) as RunSeam[];

export function runMask(seam: RunSeam, hasJoint: boolean): Mask {
  const mask = blankMask(RUN_MASK);
  mask.exposure.set((weather ??= weathering()));
  if (hasJoint) addJointStain(mask);
  SEAMS[seam](mask);
  return mask;
}
