import type { Vec3 } from '../math/vec3.js';
import type { KitPort } from '../project/kit-file.js';
import type { Opening } from './openings.js';

/** Flanges within this ratio of their pipes are of one design. */
const SAME_DESIGN = 0.08;
const SAME_FACE = 0.04;

/** Sizes an opening so that its face meets that of the kit's straight exactly, if they are made to meet. */
export function matchedTo(opening: Opening, straight?: Opening): Opening {
  if (!straight) return opening;
  const { face, diameter } = opening;
  const share = straight.diameter / straight.face;
  const isAlike = Math.abs(face / straight.face - 1) < SAME_FACE || Math.abs(diameter / face / share - 1) < SAME_DESIGN;
  return isAlike
    ? { ...opening, diameter: face * share, sides: opening.symmetry ? straight.sides : undefined }
    : opening;
}

/** A port as the kit file holds it, with no more digits than matter. */
export function toPort({
  at,
  facing,
  up,
  diameter,
  height,
  symmetry,
  sides,
}: KitPort & Pick<Opening, 'sides'>): KitPort {
  const rounded = (vector: Vec3, digits: number): Vec3 =>
    vector.map((value) => Number(value.toFixed(digits)) + 0) as Vec3;
  const sized = (share = 1): number => Number((share * diameter).toPrecision(5));
  return {
    at: rounded(at, Math.max(0, 5 - Math.floor(Math.log10(diameter)))),
    facing: rounded(facing, 5),
    up: rounded(up, 5),
    diameter: sized(sides?.[0]),
    ...((sides ?? height) && { height: sides ? sized(sides[1]) : height }),
    ...(symmetry && { symmetry }),
  };
}
