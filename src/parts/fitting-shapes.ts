// Each fitting fills the unit cube round the origin, with the pipe along Z.
import {
  arc,
  closedCylinder,
  lathe,
  merge,
  prism,
  regularPolygon,
  repeatedRound,
  shifted,
  symmetric,
} from './shapes.js';
import type { LathePoint, Shape } from './shapes.js';
import { DETAILED_SIDES, sidesOfSmaller } from './sides.js';

/** The segments that make a quarter circle as smooth as a ring of `sides`. */
export const quarterSteps = (sides: number): number => Math.max(3, Math.round(sides / 5));

/** An outer edge at the -Z end, chamfered when it is seen close. */
function edge(sides: number, inward: number, along: number): LathePoint[] {
  // prettier-ignore
  return sides < DETAILED_SIDES ? [[0.5, -0.5]] : [[0.5 - inward, -0.5], [0.5, along - 0.5]];
}

export const cylinder = (sides: number): Shape => closedCylinder(0.5, -0.5, 0.5, sides);

export const rod = (sides: number): Shape => lathe(symmetric([[0.5, -0.5]]), sides);

export const collar = (sides: number): Shape => lathe(symmetric([[0, -0.5], ...edge(sides, 0.02, 0.02)]), sides);

/** Two flanges face to face, with the groove that their raised faces leave. */
export function flangePair(sides: number): Shape {
  const groove: LathePoint[] =
    sides < 16
      ? []
      : [
          [0.5, -0.06],
          [0.4, 0],
        ];
  return lathe(symmetric([[0, -0.5], ...edge(sides, 0.012, 0.012), ...groove]), sides);
}

const taper = (tip: number, sides: number): Shape => lathe([[0.5, -0.5], [tip / 2, 0.5], [0, 0.5]], sides); // prettier-ignore

/** A flange's neck. Its wide end, at -Z, is open because it stands on the flange. */
export const HUB_TIP = 0.86;
export const hub = (sides: number): Shape => taper(HUB_TIP, sides);

/** A cone from -Z that is closed at its tip. */
export const REDUCER_TIP = 0.5;
export const reducer = (sides: number): Shape => taper(REDUCER_TIP, sides);

export const ball = (sides: number): Shape => lathe(arc([0, 0], [0.5, 0.5], [-90, 90], 2 * quarterSteps(sides)), sides);

/** A weld bead. Its edges lie inside the pipe's wall. */
export const weld = (sides: number): Shape =>
  lathe(
    symmetric([
      [0.43, -0.5],
      [0.49, -0.3],
      [0.5, 0],
    ]),
    sides,
  );

/** A dished end that bulges toward +Z. */
export const cap = (sides: number): Shape =>
  lathe([[0, -0.5], [0.5, -0.5], ...arc([0, -0.05], [0.5, 0.55], [0, 90], quarterSteps(sides))], sides);

/** The cut end of a pipe, at +Z: its wall, and enough of its bore to look hollow. */
export const mouth = (sides: number): Shape =>
  lathe(
    [
      [0.5, 0.5],
      [0.43, 0.5],
      [0.43, -0.5],
      [0, -0.5],
    ],
    sides,
  );

/** A shallow dome that hides the hole in a wall at -Z. */
export const coverPlate = (sides: number): Shape =>
  lathe(
    [
      [0, -0.5],
      [0.5, -0.5],
      [0.5, -0.1],
      [0.42, 0.5],
      [0, 0.5],
    ],
    sides,
  );

/** For each count, the radii of the bolt circle and of a nut, on a flange of unit diameter. */
export const BOLT_CIRCLES = {
  4: { circle: 0.385, nut: 0.075 },
  8: { circle: 0.412, nut: 0.058 },
  16: { circle: 0.448, nut: 0.034 },
};

/** Bolts that straddle the flange's centrelines, as they are fitted. */
export function bolts(count: keyof typeof BOLT_CIRCLES, sides: number): Shape {
  const { circle, nut } = BOLT_CIRCLES[count];
  const shapes = [prism(regularPolygon(nut, sides < 16 ? 4 : 6), -0.41, 0.41)];
  if (sides >= DETAILED_SIDES) shapes.push(closedCylinder(nut * 0.52, -0.5, 0.5, sidesOfSmaller(sides, nut)));
  return repeatedRound(shifted(merge(...shapes), [0, circle, 0]), count);
}
