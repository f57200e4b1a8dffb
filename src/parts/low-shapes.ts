// The parts of a distant or very cheap bake: no more than what a valve or a support needs to be known by its outline.
import { DIAL, GATE, LEVER_RISE } from './equipment-shapes.js';
import { torus } from './medium-shapes.js';

import { bar, box, lathe, merge, openBar, type Shape } from './shapes.js';
import { CLAMP_REACH } from './steelwork-shapes.js';

export const cap = (sides: number): Shape => lathe([[0.5, -0.5], [0.42, 0.3], [0, 0.3]], sides); // prettier-ignore

export const coverPlate = (sides: number): Shape => lathe([[0.5, -0.5], [0, 0.5]], sides); // prettier-ignore

export const valveBody = (sides: number): Shape => lathe([[0.39, -0.5], [0.5, 0], [0.39, 0.5]], sides); // prettier-ignore

export function gateBonnet(sides: number): Shape {
  const { bottom, bonnetJoint, yokeTop } = GATE;
  return lathe([[0, bottom], [0.28, bottom + 0.2], [0.28, bonnetJoint + 0.2], [0.06, yokeTop]], sides); // prettier-ignore
}

export const handwheel = (sides: number): Shape =>
  merge(torus(0.055, 0.035, Math.max(sides, 6), 3), openBar([0, -0.44, 0.035], [0, 0.44, 0.035], 0.08, 0.04));

export const lever = (): Shape => openBar([0, 0, -0.05], [0, LEVER_RISE, 0.6], 0.1, 0.025);

export const gaugeCase = (sides: number): Shape =>
  lathe([[0, -0.5], [0.5, DIAL.depth - 0.02], [0, DIAL.depth - 0.02]], sides); // prettier-ignore

/** The ears alone, which join the pipe to its rod or post. */
export const clamp = (): Shape => bar([-CLAMP_REACH, 0, 0], [CLAMP_REACH, 0, 0], 0.98, 0.1);

/** Stands for a beam or a channel. */
export const girder = (): Shape => box([1, 1, 1]);
