import type { Pipe } from './pipe.js';
import { isRound, shapeOf } from './styles.js';

/** A pipe's cross-section in metres, insulation included. */
export interface Section {
  round: boolean;
  width: number;
  height: number;
  /** The radius of a corner's centreline, which is also how far a square elbow reaches along each run. */
  bendRadius: number;
  /** Set for a bundle, whose outer pipes reach right into each corner. */
  hasSquareCorners?: boolean;
}

/** The smallest bend radius, in pipe diameters. In a tighter bend the inside folds through itself. */
export const TIGHTEST_BEND = 0.55;
const ELBOW_RADII = { round: { long: 1.5, short: 1 }, rectangular: { long: 1, short: 0.75 } };

export const isJacketed = (pipe: Pipe): boolean => pipe.insulated && shapeOf(pipe).takesJacket;

/** The room that a run takes, which for a kit includes its flanges. */
export function sectionOf(pipe: Pipe): Section {
  if (!pipe.kitRoom) return bodySectionOf(pipe);
  const { width, bendRadius } = pipe.kitRoom;
  return { round: true, width, height: width, bendRadius };
}

/** The section that clamps, labels and other fittings lie on. */
export function bodySectionOf(pipe: Pipe): Section {
  const round = isRound(pipe);
  const [width, height] = round ? [pipe.diameter, pipe.diameter] : [pipe.width, pipe.height];
  const jacket = isJacketed(pipe) ? 2 * pipe.insulationThickness : 0;
  const size = Math.max(width, height);
  const wanted =
    pipe.elbowType === 'bent' ? pipe.bendRadius : size * ELBOW_RADII[round ? 'round' : 'rectangular'][pipe.elbowType];
  return {
    round,
    width: width + jacket,
    height: height + jacket,
    bendRadius: Math.max(wanted, TIGHTEST_BEND * (size + jacket)),
  };
}
