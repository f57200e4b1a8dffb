import { HUB_TIP } from '../parts/fitting-shapes.js';
import type { Jig } from './assembly.js';
import type { Finish } from './piece.js';
import type { Run } from './run.js';

export interface FlangeSize {
  diameter: number;
  thickness: number;
  /** The length of its weld neck. */
  neck: number;
  /** How far a bolt stands out of it. */
  nut: number;
  bolts: string;
}

/** Linear fits to the ASME class 150 flange table. Sizes outside the table are scaled in proportion. */
export function flangeSize(bore: number): FlangeSize {
  const diameter = Math.max(Math.min(1.2 * bore + 0.072, 4 * bore), 1.45 * bore);
  const thickness = Math.min(0.017 + 0.05 * bore, 0.5 * bore);
  const bolts = bore < 0.09 ? 'bolts-4' : bore < 0.17 ? 'bolts-8' : 'bolts-16';
  return { diameter, thickness, neck: Math.min(0.03 + 0.115 * bore, 1.2 * bore), nut: 1.05 * thickness, bolts };
}

/** Whether the pipe is joined by bolted flanges and welds. */
export const isWelded = ({ shape }: Run): boolean => shape.joints === 'welded';

/** A neck's tip stands a little proud of the pipe, as its weld does. */
const NECK_SWELL = 1.04;

/** A weld neck that stands on a flange's back at `z` and tapers toward +Z. */
export function addNeck(jig: Jig, { pipe, palette }: Run, z: number): void {
  jig.stack('hub', palette.body, (NECK_SWELL * pipe.diameter) / HUB_TIP, z, z + flangeSize(pipe.diameter).neck);
}

/** Two flanges that meet at `z`, and their bolts. */
export function addBoltedPair(jig: Jig, run: Run, size: FlangeSize, z: number, finish: Finish): void {
  const { diameter, thickness, nut, bolts } = size;
  jig.stack('flange-pair', finish, diameter, z - thickness, z + thickness);
  jig.stack(bolts, run.palette.hardware, diameter, z - thickness - nut, z + thickness + nut);
}
