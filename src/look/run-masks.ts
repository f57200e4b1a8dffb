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

/** Clouds of damp, and the drips that run round the sides to the underside. */
export function weathered(): Mask {
  const mask = blankMask(RUN_MASK);
  const clouds = fractalNoise(RUN_MASK, { lattice: { width: 7, height: 2 }, octaves: 2, gain: 0.6, seed: 30 });
  const drips = noiseLine(width, 60, 31);
  const drawRow = (row: number, level: number, onSide: number): void => {
    for (let x = 0; x < width; x++)
      mask.exposure[row + x] = level + EXPOSURE.cloud * (clouds[row + x] - 0.5) + onSide * (drips[x] - 0.5);
  };
  for (let y = 0; y < height; y++) {
    const onSide = EXPOSURE.drip * hump(fromSeam(y) - 0.17 * height, 0.28 * height);
    drawRow(y * width, EXPOSURE.base + EXPOSURE.underside * undersideAt(y), onSide);
  }
  return mask;
}

const [AHEAD, BEHIND] = [STAIN_REACH.ahead * width, STAIN_REACH.behind * width];

function stainRow(exposure: Float32Array, row: number, spread: number, runOff: number): void {
  for (let x = -Math.floor(spread), end = Math.max(spread, runOff); x < end; x++) {
    const ring = EXPOSURE.joint * hump(x, spread);
    const streak = x > 0 && x < runOff ? EXPOSURE.streak * Math.sqrt(1 - x / runOff) * (runOff / AHEAD) : 0;
    exposure[row + ((x + width) % width)] += ring > streak ? ring : streak;
  }
}

export function withJointStain(mask: Mask): Mask {
  const streaks = noiseLine(height, 9, 32);
  const shadow = new Float32Array(width).map(
    (_, x) => JOINT_SHADOW.depth * hump(fromMark(x, width), JOINT_SHADOW.reach),
  );
  for (let y = 0; y < height; y++) {
    const runOff = AHEAD * Math.min(1, Math.max(0.1, 2.6 * (streaks[y] - 0.42) + 0.3 * undersideAt(y)));
    stainRow(mask.exposure, y * width, BEHIND * (0.45 + 0.55 * undersideAt(y)), runOff);
    mask.cavity.set(shadow, y * width);
  }
  return mask;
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
const SCREW_RADIUS = 1.7;

function addScrews({ relief, cavity }: Mask, middle: number): void {
  for (let y = Math.floor(middle) - 2; y <= middle + 2; y++) {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const aside = fromMark(x, SCREW_PITCH) / 1.5;
      if (aside >= SCREW_RADIUS) continue;
      const screw = hump(Math.hypot(aside, y + 0.5 - middle), SCREW_RADIUS);
      relief[at] += 1.2 * screw;
      cavity[at] = Math.max(cavity[at], 0.4 * screw);
    }
  }
}

/** Sheets of cladding: each has a crimped end and a swaged bead, and is screwed down along its lap. */
function addLaps(mask: Mask): void {
  const { relief, exposure, cavity } = mask;
  const [sheet, lap] = [width / SHEETS, 0.23 * height];
  const fromEnd = Float32Array.from({ length: width }, (_, x) => (x + 0.5 + sheet / 2) % sheet);
  const beads = fromEnd.map((at) => 1.1 * hump(at - 20, 4.5) + 1.1 * hump(at - sheet + 9, 4.5));
  const [crimps, gaps] = [fromEnd.map((at) => hump(at - 7, 8)), fromEnd.map((at) => hump(at - 1, 1.6))];
  const drawRow = (y: number): void => {
    const past = y + 0.5 - lap;
    const flute = 0.45 * Math.sin((y * Math.PI) / 2);
    const edge = hump(past + 0.4, 1.1);
    const overlap = past > 0 ? 0.6 * hump(past, 9) : 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const gap = Math.max(gaps[x], edge);
      relief[at] += beads[x] + crimps[x] * flute + overlap - 0.4 * gaps[x];
      cavity[at] = Math.max(cavity[at], 0.6 * gap);
      exposure[at] += 0.2 * gap + 0.06 * crimps[x];
    }
  };
  for (let y = 0; y < height; y++) drawRow(y);
  addScrews(mask, lap + 3);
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
const SEAMS = { weld: addWeldSeam, lap: addLaps, corners: addCorners };
export const SEAM_NAMES = Object.keys(SEAMS) as (keyof typeof SEAMS)[];

export function withSeam(mask: Mask, seam: keyof typeof SEAMS): Mask {
  SEAMS[seam](mask);
  return mask;
}
