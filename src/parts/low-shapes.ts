// The parts of a very cheap bake. Their triangles go to outlines, and their normals and textures do the rest.
import type { Vec3 } from '../math/vec3.js';
import { DIAL, GATE, LEVER_RISE, LOOP_TUBE } from './equipment-shapes.js';
import { band, torus } from './medium-shapes.js';
import { SQUARE } from './profiles.js';
import { between, box, casting, closedCylinder, face, lathe, lids, merge, openBar, regularPolygon } from './shapes.js';
import { repeatedRound, type Shape } from './shapes.js';
import { CLAMP_REACH } from './steelwork-shapes.js';

/** The share of a plate's thickness that parts the two faces of its sheet, so that they do not flicker. */
const SHEET_GAP = 0.2;

/** Two faces back to back, which stand for a plate of some size that is thin along an axis. */
export function sheet(axis: number, size: Vec3 = [1, 1, 1]): Shape {
  const side = (way: number): Shape =>
    face(
      SQUARE.map(([u, v]) => {
        const own = [(way * SHEET_GAP) / 2, way * u, v];
        return size.map((length, i) => length * own[(i + 3 - axis) % 3]) as Vec3;
      }),
    );
  return merge(side(1), side(-1));
}

export const roundSheet = (sides: number): Shape => lids(regularPolygon(0.5, sides), -SHEET_GAP / 2, SHEET_GAP / 2);

export const cap = (sides: number): Shape => lathe([[0.5, -0.5], [0.42, 0.3], [0, 0.3]], sides); // prettier-ignore

export const coverPlate = (sides: number): Shape => lathe([[0.5, -0.5], [0, 0.5]], sides); // prettier-ignore

export const valveBody = (sides: number): Shape => lathe([[0.39, -0.5], [0.5, 0], [0.39, 0.5]], sides); // prettier-ignore

export function gateBonnet(sides: number): Shape {
  const { bottom, bonnetJoint, gland, yokeTop } = GATE;
  const chest = casting([[0, bottom], [0.28, bottom + 0.17], [0.28, bonnetJoint + 0.15], [0, gland + 0.03]], sides); // prettier-ignore
  const arms = [-1, 1].map((side) => openBar([side * 0.21, 0, 0.76], [side * 0.05, 0, yokeTop - 0.01], 0.07, 0.11));
  return merge(chest, ...arms);
}

/** Its spokes have three sides, and shade as round. */
export function handwheel(sides: number): Shape {
  const spoke = between([0, 0, -0.03], [0, 0.44, 0.04], (half) => lathe([[0.045, -half], [0.035, half]], 3)); // prettier-ignore
  return merge(torus(0.055, 0.035, Math.max(sides, 6), 3), repeatedRound(spoke, 5));
}

export const loop = (): Shape => torus(LOOP_TUBE / 2, 0, 6, 3);

export const lever = (): Shape => openBar([0, 0, -0.05], [0, LEVER_RISE, 0.6], 0.1, 0.025);

/** Six sides are the fewest that hold the dial. */
export const gaugeCase = (sides: number): Shape => closedCylinder(0.5, -0.5, DIAL.depth - 0.02, Math.max(sides, 6));

/** One sheet through the pipe makes both ears. */
export const clampEars = (): Shape => sheet(1, [2 * CLAMP_REACH, 0.1, 0.98]);

export const clamp = (sides: number): Shape => merge(band(sides, 0.49, 0.1), clampEars());

/** Stands for a beam or a channel. */
export const girder = (): Shape => box([1, 1, 1]);
