// The faces of charts. Each draws one texel of a quarter of a face, `x` and `y` units from its middle.
import { addCrevice, addEdge, FACE } from './chart-layout.js';
import { fromMark, hump, plateau, type Mask } from './mask.js';

export type Face = (mask: Mask, at: number, x: number, y: number) => void;

const HALF = FACE.size / 2;
/** The end of a stud, as a share of its nut's width. */
const STUD = 0.45;
/** About where a pipe meets its flange, as a share of the flange's width from its axis. */
const ROOT = 0.28;

/** A nut of some radius on its washer, `out` and `side` from a texel. `sharpness` narrows its edges. */
function addBolt(mask: Mask, at: number, out: number, side: number, nut: number, sharpness = 1): void {
  const radius = Math.hypot(out, side);
  if (radius > nut + 6) return;
  const pastNut = sharpness * (Math.max(Math.abs(side), 0.5 * Math.abs(side) + 0.866 * Math.abs(out)) - 0.866 * nut);
  const pastStud = sharpness * (radius - STUD * nut);
  const head = plateau(pastNut - 0.3, 1);
  mask.relief[at] += (2.6 * plateau(pastNut, 1.8) + 1.2 * plateau(pastStud, 1.2)) / sharpness;
  mask.bare![at] = head;
  // A spanner keeps the head cleaner than what lies round it, so that it shows on a rusty flange too.
  mask.exposure[at] -= 0.35 * head;
  const shadow = hump(pastNut - 1.1, pastNut > 1.1 ? 4.2 : 1.5);
  addCrevice(mask, at, Math.max(1.15 * shadow, 0.6 * hump(pastStud - 0.4, 1)));
}

/** Bolts on a circle. Both radii are shares of the part's width. */
export interface Bolts {
  count: number;
  circle: number;
  nut: number;
}

function addBoltCircle(mask: Mask, at: number, x: number, y: number, { count, circle, nut }: Bolts): void {
  const [radius, pitch] = [Math.hypot(x, y), (2 * Math.PI) / count];
  const aside = (Math.atan2(y, x) % pitch) - pitch / 2;
  addBolt(mask, at, radius * Math.cos(aside) - circle * FACE.size, radius * Math.sin(aside), nut * FACE.size);
}

export const disc: Face = (mask, at, x, y) => addEdge(mask, at, HALF - Math.hypot(x, y));

/** A flange stands on a pipe or a neck, and dirt lies in that corner. */
export const flange =
  (bolts: Bolts): Face =>
  (mask, at, x, y) => {
    disc(mask, at, x, y);
    addCrevice(mask, at, 0.6 * hump(Math.max(0, Math.hypot(x, y) - ROOT * FACE.size), 0.2 * FACE.size));
    addBoltCircle(mask, at, x, y, bolts);
  };

export const plate =
  (bolts: Bolts): Face =>
  (mask, at, x, y) => {
    addEdge(mask, at, HALF - Math.max(x, y));
    addBoltCircle(mask, at, x, y, bolts);
  };

/** The end of a jacket, whose pleats run in to the pipe. */
export const pleated: Face = (mask, at, x, y) => {
  const radius = Math.hypot(x, y);
  const pleat = 2 * fromMark((16 * Math.atan2(y, x)) / Math.PI, 1) * plateau(radius - 0.8 * HALF, 2);
  mask.relief[at] += 0.9 * pleat + 1.2 * hump(radius - 0.85 * HALF, 2.6);
  mask.exposure[at] -= 0.15;
  addCrevice(mask, at, Math.max(0.45 * pleat ** 2, 0.55 * hump(Math.max(0, radius - 0.5 * HALF), 0.25 * HALF)));
};

/** A splice plate's length over its height, and its bolts' distances from its middle and their width, in lengths. */
export const SPLICE = { aspect: 2.25, bolts: [0.125, 0.35], nut: 0.1 };

export const splice: Face = (mask, at, x, y) => {
  addEdge(mask, at, Math.min(HALF - x, (HALF - y) / SPLICE.aspect));
  const [nearest] = SPLICE.bolts.map((share) => Math.abs(x - share * FACE.size)).sort((a, b) => a - b);
  addBolt(mask, at, y / SPLICE.aspect, nearest, (SPLICE.nut / 2) * FACE.size);
};

/** A duct's frame has bolts along its lip. Its middle shows only where it closes the duct, and is creased stiff. */
export const frame: Face = (mask, at, x, y) => {
  const [outer, inner, lip] = [Math.max(x, y), Math.min(x, y), 0.918 * HALF];
  const panel = 0.84 * HALF - outer;
  addEdge(mask, at, 2.4 * (HALF - outer));
  mask.relief[at] += 0.09 * Math.max(0, panel) + 0.3 * hump(x - y, 1.2) * plateau(-panel, 2);
  addCrevice(mask, at, 0.6 * hump(panel, 1.8));
  mask.exposure[at] += 0.2 * hump(x - y, 1.5);
  addBolt(mask, at, outer - lip, inner > lip ? inner - lip : fromMark(inner, lip / 2), 1.75, 2.4);
};
