// The masks of swept pieces. X runs along the pipe and wraps at a joint; Y goes once round it, from the underside.
import type { Steps } from '../math/steps.js';
import { blankMask, fromMark, hump, rowByRow, type Mask } from './mask.js';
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

export const noiseLine = (length: number, waves: number, seed: number): Float32Array =>
  fractalNoise({ width: length, height: 4 }, { lattice: { width: waves, height: 1 }, octaves: 3, gain: 0.8, seed });

/** Clouds of damp, and the drips that run round the sides to the underside. */
export function* weathered(): Steps<Mask> {
  const mask = blankMask(RUN_MASK);
  const clouds = fractalNoise(RUN_MASK, { lattice: { width: 7, height: 2 }, octaves: 2, gain: 0.6, seed: 30 });
  const drips = noiseLine(width, 60, 31);
  const drawRow = (row: number, level: number, onSide: number): void => {
    for (let x = 0; x < width; x++)
      mask.exposure[row + x] = level + EXPOSURE.cloud * (clouds[row + x] - 0.5) + onSide * (drips[x] - 0.5);
  };
  yield* rowByRow(0, height, (y) => {
    const onSide = EXPOSURE.drip * hump(fromSeam(y) - 0.17 * height, 0.28 * height);
    drawRow(y * width, EXPOSURE.base + EXPOSURE.underside * undersideAt(y), onSide);
  });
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

export function* withJointStain(mask: Mask): Steps<Mask> {
  const streaks = noiseLine(height, 9, 32);
  const shadow = new Float32Array(width).map(
    (_, x) => JOINT_SHADOW.depth * hump(fromMark(x, width), JOINT_SHADOW.reach),
  );
  yield* rowByRow(0, height, (y) => {
    const runOff = AHEAD * Math.min(1, Math.max(0.1, 2.6 * (streaks[y] - 0.42) + 0.3 * undersideAt(y)));
    stainRow(mask.exposure, y * width, BEHIND * (0.45 + 0.55 * undersideAt(y)), runOff);
    mask.cavity.set(shadow, y * width);
  });
  return mask;
}
