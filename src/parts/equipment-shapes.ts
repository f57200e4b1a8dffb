import { placement } from '../math/matrix.js';
import { quarterSteps } from './fitting-shapes.js';
import { arc, bar, box, closedCylinder, face, lathe, mapped, merge, moved, regularPolygon } from './shapes.js';
import { repeatedRound, symmetric, type LathePoint, type Shape } from './shapes.js';
import { DETAILED_SIDES, sidesOfSmaller } from './sides.js';

/** A valve's cast body, which fills the unit cube. Its ends are open, because flanges or sockets cover them. */
export const valveBody = (sides: number): Shape =>
  lathe([[0.39, -0.5], ...arc([0.2, 0], [0.3, 0.42], [-50, 50], quarterSteps(sides) + 1), [0.39, 0.5]], sides);

/** Heights up a gate valve's stem, in flange diameters from the centreline. */
export const GATE = { bottom: -0.42, bonnetJoint: 0.64, bonnetWidth: 0.8, gland: 1.1, yokeTop: 1.56 };

/** A gate valve's chest, bonnet and yoke, with the stem along Z. The flange between chest and bonnet is a piece apart. */
export function gateBonnet(sides: number): Shape {
  const { bottom, bonnetJoint, gland, yokeTop } = GATE;
  const steps = quarterSteps(sides);
  const chest = lathe(
    [
      ...arc([0, bottom + 0.2], [0.28, 0.2], [-90, 0], steps),
      ...arc([0, bonnetJoint + 0.1], [0.28, 0.24], [0, 72], steps),
    ],
    sides,
  );
  const few = sidesOfSmaller(sides, 0.35);
  const stuffingBox = lathe(
    [
      [0.1, 0.94],
      [0.1, gland],
      [0, gland],
    ],
    few,
  );
  const yokeNut = closedCylinder(0.11, yokeTop - 0.14, yokeTop, few);
  const arms = [-1, 1].flatMap((side) => [
    bar([side * 0.2, 0, 0.86], [side * 0.2, 0, 1.29], 0.06, 0.11),
    bar([side * 0.205, 0, 1.27], [side * 0.09, 0, yokeTop - 0.06], 0.06, 0.105),
  ]);
  const glandPlate = sides < 12 ? [] : [box([0.14, 0.34, 0.04], [0, 0, gland + 0.04])];
  return merge(chest, stuffingBox, yokeNut, ...arms, ...glandPlate);
}

/** A dished wheel of unit diameter about Z. */
export function handwheel(sides: number): Shape {
  const tube = 0.045;
  const rim = lathe(arc([0.5 - tube, 0.04], [tube, tube], [-180, 180], sides < 16 ? 4 : 10), sides);
  const boss = closedCylinder(0.1, -0.07, 0.07, sidesOfSmaller(sides, 0.2));
  const spoke = bar([0, 0.07, -0.02], [0, 0.5 - tube, 0.04], 0.06, 0.035);
  return merge(rim, boss, repeatedRound(spoke, 5));
}

/** The thickness of a loop's tube. */
export const LOOP_TUBE = 0.2;

/** A ring of tube about Z, of unit diameter overall. */
export const loop = (): Shape =>
  lathe(arc([0.5 - LOOP_TUBE / 2, 0], [LOOP_TUBE / 2, LOOP_TUBE / 2], [-180, 180], 10), 12);

/** A cranked handle that pivots about Y at the origin and reaches to z = 1. */
export const LEVER_RISE = 0.09;
export const lever = (): Shape =>
  merge(
    bar([0, 0, -0.07], [0, 0, 0.17], 0.11, 0.025),
    bar([0, 0, 0.16], [0, LEVER_RISE, 0.29], 0.105, 0.025),
    bar([0, LEVER_RISE, 0.28], [0, LEVER_RISE, 0.6], 0.1, 0.025),
  );

/** Where the dial sits in a gauge's case, and how much of its width it takes. */
export const DIAL = { depth: 0.36, width: 0.87 };

/** A case in the unit cube, with a bezel round an opening that faces +Z. */
export function gaugeCase(sides: number): Shape {
  const back: LathePoint[] =
    sides < DETAILED_SIDES
      ? [[0.46, -0.5]]
      : [
          [0.42, -0.5],
          [0.46, -0.44],
        ];
  const bezel: LathePoint[] = [
    [0.46, 0.1],
    [0.5, 0.1],
    [0.5, 0.45],
    [0.45, 0.5],
    [0.41, DIAL.depth - 0.02],
  ];
  return lathe([[0, -0.5], ...back, ...bezel], sides);
}

/** A picture of unit size that faces +Z. */
const picture = (corners: [number, number][]): Shape =>
  mapped(face(corners.map(([x, y]) => [x, y, 0])), ({ position: [x, y] }) => [0.5 + x, 0.5 - y]);

/** A gauge's face. It needs few sides, because the bezel hides its corners. */
export const dial = (corners = 12): Shape => picture(regularPolygon(0.5, corners));

// prettier-ignore
export const sign = (): Shape => picture([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]);

/** A label's faces lie outside the true circle, so it clears the pipe however many sides either has. */
const MIN_FILM_SIDES = 16;

/** The share of the picture that each of a film's two edges takes. */
const FILM_EDGE = 0.005;

/** `share` is how much of the picture's width lies along the pipe. */
function film(wantedSides: number, turns: number, share: number, hasEdges: boolean): Shape {
  const sides = Math.max(MIN_FILM_SIDES, wantedSides);
  const radius = 0.5 / Math.cos(Math.PI / sides);
  const edge: LathePoint[] = hasEdges ? [[0.44, -0.5]] : [];
  const shape = lathe(symmetric([...edge, [radius, -0.5]]), sides, turns);
  const width = 2 * Math.PI * radius * turns;
  return mapped(shape, ({ position: [x, y, z], uv }) => {
    const inset = Math.hypot(x, y) < 0.49 ? 0 : 2 * FILM_EDGE;
    return [share * (0.5 - z * (1 - inset)), Math.max(0, 1 - uv[0] / width)];
  });
}

/** A quarter of a marker round a unit pipe along Z. It faces +X, where it reads toward -Z with +Y at the top. */
export const wrap = (sides: number, hasEdges = true): Shape =>
  moved(film(sides, 1 / 4, 1, hasEdges), placement([0, 0, 0], [0, 0, 45]));

/** Tape of this length, in diameters, shows its picture without stretching. */
export const TAPE_LENGTH = 1.2;

/** Tape all the way round a unit pipe. */
export const tape = (sides: number, hasEdges = true): Shape => film(sides, 1, TAPE_LENGTH / Math.PI, hasEdges);
