import { roundFromUnderside } from './sides.js';

/** `rail` is one side of a ladder tray, and `cable` one cable in it: a round profile that never needs many sides. */
export const PROFILE_NAMES = ['round', 'duct', 'rail', 'cable'] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** A point of a profile that spans -0.5 to 0.5 in X and Y. Scaled, its normal is (nx / width, ny / height). */
export interface ProfilePoint {
  x: number;
  y: number;
  nx: number;
  ny: number;
  /** 0 to 1 round the outline, from the middle of the underside. */
  around: number;
}

export type Corner = [x: number, y: number];

export const CABLE_SIDES = 8;
const RAIL_WEB = 0.1;
const RAIL_LIP = 0.46;
/** The sides of a rail whose lips taper to an edge, which is all that the lower tiers need. */
export const TAPERED_RAIL_SIDES = 8;
/** A rail's usual width over its height. It is unwrapped in these proportions, so that its texels are about square. */
const RAIL_ASPECT = 0.25;
/** About the share of the way round a rail that each side of its web takes. */
export const RAIL_WEB_SHARE = 0.32;

/** The corners of a unit I-section, counter-clockwise from the bottom right. */
export function iSection(web: number, lip: number): Corner[] {
  // prettier-ignore
  const right: Corner[] = [[0.5, -0.5], [0.5, -lip], [web, -lip], [web, lip], [0.5, lip], [0.5, 0.5]];
  return [...right, ...right.map(([x, y]): Corner => [-x, -y])];
}

// prettier-ignore
export const SQUARE: Corner[] = [[0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];

function circle(sides: number): ProfilePoint[] {
  return Array.from({ length: sides + 1 }, (_, i) => {
    const [nx, ny] = roundFromUnderside((i % sides) / sides);
    return { x: nx / 2, y: ny / 2, nx, ny, around: i / sides };
  });
}

function polygon(corners: Corner[], aspect = 1): ProfilePoint[] {
  const underside: Corner = [0, -0.5];
  const path = [underside, ...corners, underside];
  let travelled = 0;
  const points = path.slice(1).flatMap(([x, y], i) => {
    const [fromX, fromY] = path[i];
    const length = Math.hypot(x - fromX, y - fromY);
    const normal = { nx: (y - fromY) / length, ny: (fromX - x) / length };
    const from = { x: fromX, y: fromY, ...normal, around: travelled };
    travelled += Math.hypot(aspect * (x - fromX), y - fromY);
    return [from, { x, y, ...normal, around: travelled }];
  });
  return points.map((point) => ({ ...point, around: point.around / travelled }));
}

/** Whether the outline depends on `sides`, and so has LODs. Its radius is then half the piece's width. */
export const isRoundProfile = (name: ProfileName): boolean => name === 'round';

/**
 * One strip, counter-clockwise seen from +Z, whose last point lies on its first. Each point is joined to the next,
 * except where the two lie in one place: that is a hard edge, and gets no face.
 */
export function profileOutline(name: ProfileName, sides: number): ProfilePoint[] {
  switch (name) {
    case 'round':
      return circle(sides);
    case 'cable':
      return circle(sides || CABLE_SIDES);
    case 'duct':
      return polygon(SQUARE);
    case 'rail': {
      const isNeeded = ([x, y]: Corner): boolean => sides !== TAPERED_RAIL_SIDES || Math.abs(x * y) !== RAIL_LIP / 2;
      return polygon(iSection(RAIL_WEB, RAIL_LIP).filter(isNeeded), RAIL_ASPECT);
    }
  }
}
