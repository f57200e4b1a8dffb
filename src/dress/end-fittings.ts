import type { Jig } from './assembly.js';
import { addBoltedPair, addNeck, flangeSize, isWelded } from './flanges.js';
import { stopJacket } from './jacket.js';
import { ductFrame, frameLip, glowingBand, socketSwell } from './joints.js';
import type { Run } from './run.js';

/**
 * Draws one way to end a pipe, in axes that start at the end and run into the pipe. Returns how far the fitting
 * reaches, and where the run begins inside it.
 */
export type Ending = (jig: Jig, run: Run) => [reach: number, runFrom: number];

export const withJacket = (jig: Jig, run: Run, from: number, reach: number): ReturnType<Ending> => {
  const runFrom = stopJacket(jig, run, from, reach);
  return [Math.max(reach, runFrom + (runFrom - reach) / 5), runFrom];
};

const blindFlange: Ending = (jig, run) => {
  const size = flangeSize(run.pipe.diameter);
  const joint = size.nut + size.thickness;
  addBoltedPair(jig, run, size, joint, run.palette.body);
  addNeck(jig, run, joint + size.thickness);
  return withJacket(jig, run, joint, joint + size.thickness + size.neck);
};

const wallFlange: Ending = (jig, run) => {
  const { diameter, thickness, neck, nut, bolts } = flangeSize(run.pipe.diameter);
  jig.stack('collar', run.palette.body, diameter, 0, thickness);
  jig.stack(bolts, run.palette.hardware, diameter, thickness / 4, thickness + nut);
  addNeck(jig, run, thickness);
  return withJacket(jig, run, thickness / 2, thickness + neck);
};

/** A threaded socket with a plug in it. */
const plug: Ending = (jig, run) => {
  const bore = run.pipe.diameter;
  jig.stack('nut', run.palette.valve, 0.6 * bore, 0, 0.25 * bore);
  jig.stack('nut', run.palette.valve, 1.45 * bore, 0.25 * bore, 0.55 * bore);
  jig.stack('collar', run.palette.body, socketSwell(run) * bore, 0.55 * bore, 1.1 * bore);
  return withJacket(jig, run, 0.8 * bore, 1.1 * bore);
};

const terminal: Ending = (jig, run) => {
  const { size, palette } = run;
  jig.stack('collar', palette.valve, 1.85 * size, 0, 0.2 * size);
  jig.stack('bolts-8', palette.hardware, 1.85 * size, 0.05 * size, 0.3 * size);
  glowingBand(run).draw(jig.at([0, 0, 0.6 * size]));
  return [1.15 * size, 0.8 * size];
};

const dishedCap: Ending = (jig, run) => {
  const { size, palette, jacketed } = run;
  const swell = isWelded(run) || jacketed ? 1.04 : socketSwell(run);
  jig.stack('cap', palette.casting, swell * size, 0.55 * size, 0);
  return [0.55 * size, 0.5 * size];
};

const blank: Ending = (jig, { size, palette }) => {
  jig.stack('cylinder', palette.skin, 1.02 * size, 0, 0.05 * size);
  return [0.05 * size, 0.025 * size];
};

const escutcheon: Ending = (jig, { size, palette }) => {
  jig.stack('cover-plate', palette.hardware, size + Math.min(size, 0.04 + 0.3 * size), 0, 0.15 * size);
  return [0.15 * size, 0.05 * size];
};

const framedPlate: Ending = (jig, run) => {
  const frame = ductFrame(run);
  frame.draw(jig.at([0, 0, frame.half]));
  return [2 * frame.half, frame.half];
};

const plainPlate: Ending = (jig, run) => {
  const { section, palette } = run;
  const lip = frameLip(run);
  jig.put('box', palette.skin, [0, 0, lip / 2], [section.width + lip / 4, section.height + lip / 4, lip]);
  return [lip, lip / 2];
};

/** The ways to close an end, by name, from the one asked for to the smallest. */
export function endingsOf(run: Run, fitting: 'flange' | 'cap', onSurface: boolean): [string, Ending][] {
  const { section, shape } = run;
  if (!section.round) {
    const plate: [string, Ending] = ['end plate', plainPlate];
    return fitting === 'flange' ? [['end frame', framedPlate], plate] : [plate];
  }
  const caps: [string, Ending][] = [onSurface ? ['cover plate', escutcheon] : ['cap', dishedCap], ['end plate', blank]];
  if (fitting === 'cap') return caps;
  if (shape.joints === 'banded') return [['terminal', terminal], ...caps];
  if (onSurface) return [['wall flange', wallFlange], ...caps];
  return [isWelded(run) ? ['blind flange', blindFlange] : ['plug', plug], ...caps];
}
