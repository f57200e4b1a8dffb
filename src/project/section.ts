import type { Pipe } from './pipe.js';
import { flexOf, isRound, shapeOf } from './styles.js';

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

/** How many cables run together as a bunch. */
export const strandsOf = (pipe: Pipe): number => (flexOf(pipe)?.body === 'cord' ? pipe.strands : 1);

/** Metres from the middle of a bunch to the middle of each strand, in a ring where neighbours just touch. */
export const laneRadiusOf = (pipe: Pipe): number =>
  strandsOf(pipe) > 1 ? pipe.diameter / 2 / Math.sin(Math.PI / pipe.strands) : 0;

/** The room that a run takes, which for a kit includes its flanges. */
export function sectionOf(pipe: Pipe): Section {
  const body = bodySectionOf(pipe);
  if (!pipe.kitRoom) return body;
  const { width, bendRadius } = pipe.kitRoom;
  return { round: body.round, width, height: width + (body.height - body.width), bendRadius, hasSquareCorners: false };
}

/** The section that clamps, labels and other fittings lie on. */
export function bodySectionOf(pipe: Pipe): Section {
  const round = isRound(pipe);
  const across = pipe.diameter + 2 * laneRadiusOf(pipe);
  const width = round ? across : pipe.width;
  const height = round ? across : pipe.height;
  const jacket = isJacketed(pipe) ? 2 * pipe.insulationThickness : 0;
  const size = Math.max(width, height);
  const wanted =
    pipe.elbowType === 'bent' ? pipe.bendRadius : size * ELBOW_RADII[round ? 'round' : 'rectangular'][pipe.elbowType];
  return {
    round,
    width: width + jacket,
    height: height + jacket,
    bendRadius: Math.max(wanted, TIGHTEST_BEND * (size + jacket)),
    hasSquareCorners: false,
  };
}
