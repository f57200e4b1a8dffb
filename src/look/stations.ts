import type { RigidPiece, SweptPiece } from '../dress/piece.js';
import { axisLength } from './tile-fit.js';

/** A joint or support that goes all the way round a run. Wear gathers there, and it hides a cut in the UVs. */
interface Station {
  distance: number;
  width: number;
}

/** Each station may cost a ring of triangles, so of two that are closer than this, only the wider counts. In metres. */
const MIN_SPACING = 1.13;
const OFF_AXIS = 0.02;
/** A pipe that is baked in place saves rounded lengths, and must get the same stations. */
const SAME_LENGTH = 1e-4;

export const endOf = ({ distance, length }: Pick<SweptPiece, 'distance' | 'length'>): number => distance + length;

export const isSameSection = (a: SweptPiece, b: SweptPiece): boolean =>
  a.profile === b.profile && a.width === b.width && a.height === b.height && a.sides === b.sides;

function sweepAt(chain: readonly SweptPiece[], distance: number): SweptPiece {
  let low = 0;
  let high = chain.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(chain[middle]) < distance) low = middle + 1;
    else high = middle;
  }
  return chain[low];
}

function stationOf(piece: RigidPiece, chain: readonly SweptPiece[]): Station | undefined {
  const width = axisLength(piece, 0);
  // A duct's beads are rolled into its sheet, and are no joint.
  if (width < chain[0].width - SAME_LENGTH || piece.decal || piece.part === 'bead') return undefined;
  const sweep = sweepAt(chain, piece.distance);
  if (sweep.bend || axisLength(piece, 1) < sweep.height - SAME_LENGTH) return undefined;
  const along = piece.distance - sweep.distance;
  for (let axis = 12; axis < 15; axis++) {
    if (Math.abs(piece.matrix[axis] - sweep.matrix[axis] - along * sweep.matrix[axis - 4]) > OFF_AXIS) return undefined;
  }
  // Where it covers the end of a straight, the ring that is already there will do.
  const half = axisLength(piece, 2) / 2 + SAME_LENGTH;
  const distance = along < half ? sweep.distance : sweep.length - along < half ? endOf(sweep) : piece.distance;
  return { distance, width };
}

/** The distances of the stations on some sweeps that follow each other, in order and with both ends. */
export function stationsOn(chain: readonly SweptPiece[], parts: readonly RigidPiece[]): number[] {
  const [start, end] = [chain[0].distance, endOf(chain[chain.length - 1])];
  const found: Station[] = [];
  parts.forEach((part) => {
    const station = part.distance > start && part.distance < end && stationOf(part, chain);
    if (station) found.push(station);
  });
  const kept: Station[] = [{ distance: start, width: Infinity }];
  for (const station of found.sort((a, b) => a.distance - b.distance)) {
    const last = kept[kept.length - 1];
    if (end - station.distance < MIN_SPACING / 2) break;
    if (station.distance - last.distance >= MIN_SPACING) kept.push(station);
    else if (station.width > last.width + SAME_LENGTH) kept[kept.length - 1] = station;
  }
  return [...kept.map(({ distance }) => distance), end];
}
