// The parts of a distant LOD or a tight budget: no more than what a valve or a support needs to be known by its outline.
import { DIAL, GATE } from './equipment-shapes.js';
import { torus } from './medium-shapes.js';
import { lathe, merge, openBar, type Shape } from './shapes.js';

export function gateBonnet(sides: number): Shape {
  const { bottom, bonnetJoint, yokeTop } = GATE;
  return lathe([[0, bottom], [0.28, bottom + 0.2], [0.28, bonnetJoint + 0.2], [0.06, yokeTop]], sides); // prettier-ignore
}

export const handwheel = (sides: number): Shape =>
  merge(torus(0.055, 0.035, Math.max(sides, 6), 3), openBar([0, -0.44, 0.035], [0, 0.44, 0.035], 0.08, 0.04));

export const gaugeCase = (sides: number): Shape =>
  lathe([[0, -0.5], [0.5, DIAL.depth - 0.02], [0, DIAL.depth - 0.02]], sides); // prettier-ignore
