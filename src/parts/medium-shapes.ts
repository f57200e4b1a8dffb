// The parts of the default bake. They keep the outline that shows from two metres, with no chamfers and no hidden faces.
import { placement } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import { GATE, LEVER_RISE, LOOP_TUBE, DIAL } from './equipment-shapes.js';
import { BOLT_CIRCLES, HUB_TIP } from './fitting-shapes.js';
import { SQUARE } from './profiles.js';
import { arc, box, casting, face, lathe, lids, merge, moved, openBar, rectangle, repeatedRound } from './shapes.js';
import { shifted, withNormals, type Shape } from './shapes.js';
import { sidesOfSmaller } from './sides.js';
import { ANCHOR_PLATE_SHARE, CLAMP_REACH } from './steelwork-shapes.js';

/** The segments of a quarter circle in an outline, which shows less than the ring itself does. */
const stepsOf = (sides: number): number => Math.max(2, Math.round(sides / 6));

/** A ring of single quads round a pipe. Its normals lean outward at the edges, so that it shades as a rounded bead. */
export const band = (sides: number, radius = 0.49, lean = 0.35): Shape =>
  withNormals(lathe([[radius, -0.5], [radius, 0.5]], sides), ({ position, normal: [x, y] }) => [x, y, 2 * lean * position[2]]); // prettier-ignore

/** The pipe fills its tip, and the flange covers its base. */
export const hub = (sides: number): Shape => lathe([[0.5, -0.5], [HUB_TIP / 2, 0.5]], sides); // prettier-ignore

export const ball = (sides: number): Shape => casting(arc([0, 0], [0.5, 0.5], [-90, 90], 2 * stepsOf(sides)), sides);

export const cap = (sides: number): Shape =>
  casting([[0, -0.5], [0.5, -0.5], ...arc([0, -0.05], [0.5, 0.55], [0, 90], stepsOf(sides))], sides);

/** Its back lies against a wall, a flange or a jacket. */
export const coverPlate = (sides: number): Shape => lathe([[0.5, -0.5], [0.44, 0.5], [0, 0.5]], sides); // prettier-ignore

/** Square bolts that shade as round ones. The side toward the pipe is left open. */
export function bolts(count: keyof typeof BOLT_CIRCLES): Shape {
  const { circle, nut } = BOLT_CIRCLES[count];
  const shank = moved(lathe([[nut, -0.41], [nut, 0.41]], 4, 3 / 4), placement([0, 0, 0], [0, 0, 45])); // prettier-ignore
  const bolt = merge(shank, lids(rectangle(Math.SQRT2 * nut, Math.SQRT2 * nut), -0.41, 0.41));
  return repeatedRound(shifted(bolt, [0, circle, 0]), count);
}

export const valveBody = (sides: number): Shape =>
  lathe([[0.39, -0.5], ...arc([0.2, 0], [0.3, 0.42], [-25, 25], stepsOf(sides) - 1), [0.39, 0.5]], sides);

export function gateBonnet(sides: number): Shape {
  const { bottom, bonnetJoint, gland, yokeTop } = GATE;
  const steps = stepsOf(sides);
  const chest = casting(
    [
      ...arc([0, bottom + 0.2], [0.28, 0.2], [-90, 0], steps),
      ...arc([0, bonnetJoint + 0.1], [0.28, 0.24], [0, 90], steps),
    ],
    sides,
  );
  const few = sidesOfSmaller(sides, 0.2);
  const stuffingBox = lathe([[0.1, 0.92], [0.1, gland], [0, gland]], few); // prettier-ignore
  const yokeNut = lathe([[0, yokeTop - 0.14], [0.11, yokeTop - 0.14], [0.11, yokeTop]], few); // prettier-ignore
  const arms = [-1, 1].flatMap((side) => [
    openBar([side * 0.2, 0, 0.84], [side * 0.2, 0, 1.29], 0.06, 0.11),
    openBar([side * 0.205, 0, 1.27], [side * 0.07, 0, yokeTop - 0.05], 0.06, 0.105),
  ]);
  return merge(chest, stuffingBox, yokeNut, ...arms);
}

const RIM = 0.045;

/** A torus about Z of unit diameter overall. It shades as round however few sides its tube has. */
export function torus(tube: number, z: number, sides: number, tubeSides: number): Shape {
  const ring = 0.5 - tube;
  return withNormals(
    lathe(arc([ring, z], [tube, tube], [0, 360], tubeSides), sides),
    ({ position: [x, y, height] }) => {
      const outward = 1 - ring / Math.hypot(x, y);
      return [x * outward, y * outward, height - z];
    },
  );
}

export function handwheel(sides: number): Shape {
  const boss = lathe([[0, -0.07], [0.1, -0.07], [0.1, 0.07], [0, 0.07]], sidesOfSmaller(sides, 0.2)); // prettier-ignore
  const spoke = openBar([0, 0.07, -0.02], [0, 0.5 - 1.3 * RIM, 0.04], 0.06, 0.035);
  return merge(torus(RIM, 0.04, sides, sides < 24 ? 4 : 6), boss, repeatedRound(spoke, 5));
}

export const loop = (): Shape => torus(LOOP_TUBE / 2, 0, 8, 4);

export const lever = (): Shape =>
  merge(
    box([0.11, 0.025, 0.24], [0, 0, 0.05]),
    openBar([0, 0, 0.16], [0, LEVER_RISE, 0.29], 0.105, 0.025),
    openBar([0, LEVER_RISE, 0.28], [0, LEVER_RISE, 0.6], 0.1, 0.025),
  );

export const gaugeCase = (sides: number): Shape =>
  lathe([[0, -0.5], [0.47, -0.5], [0.5, 0.48], [0.41, DIAL.depth - 0.02]], sides); // prettier-ignore

/** One bar through the pipe makes both ears. */
export const clamp = (sides: number): Shape => merge(band(sides, 0.49, 0.1), box([2 * CLAMP_REACH, 0.1, 0.98]));

export const PLATE_TOP = ANCHOR_PLATE_SHARE - 0.5;
export const plateFace = (): Shape => face(SQUARE.map(([x, y]) => [x, y, PLATE_TOP]));

/** A very low pyramid that shades as flat. The normal map gives it its edges and its bolts. */
export function anchorPlate(): Shape {
  const points: Vec3[] = [[0, 0, PLATE_TOP], ...SQUARE.map(([x, y]): Vec3 => [x, y, -0.5])];
  return {
    vertices: points.map((position) => ({ position, normal: [0, 0, 1], uv: [position[0], position[1]] })),
    indices: SQUARE.flatMap((_, i) => [0, 1 + i, 1 + ((i + 1) % 4)]),
  };
}
