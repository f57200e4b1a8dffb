// A chart unwraps a ring or a plate so that the textures can draw its edges and bolts. Its rim runs along the top, and
// its two faces lie side by side below. Sizes are in units.
import { plateau, type Mask } from './mask.js';

export const CHART_WIDTH = 256;
export const RIM = { left: 8, length: 240, middle: 16, width: 20 };
/** On a rim alone, faces lie round this column, to the left of where a turned part's walls begin. */
export const FACE_ON_RIM = 26;
/** A casting is all rim. */
export const BARREL = { middle: 48, width: 80 };
export const FACE = { middle: 80, size: 84 };

/** A turned part's U goes from 0 to π round it, and a flat wall's from -0.75 at the least. */
export const rimXOf = (u: number): number => RIM.left + ((u + 0.75) / (Math.PI + 0.75)) * RIM.length;

/** How far round a turned part a column of its rim lies, from 0 to 1. */
export const turnsAt = (x: number): number => (x + 0.5 - rimXOf(0)) / (rimXOf(Math.PI) - rimXOf(0));

/** Fittings wear more than the run, because water collects at joints. */
export const FITTING_EXPOSURE = 0.37;
const EXPOSURE = { edge: 0.62, crevice: 0.42 };
const BEVEL = 2.1;

/** Rounds an edge that lies `inside` units away, and wears it. The wear stops soon beyond, or it would tint mipmaps. */
export function addEdge(mask: Mask, at: number, inside: number): void {
  const near = Math.min(1.3, Math.max(0, 1 - inside / BEVEL));
  mask.relief[at] -= 1.1 * near * near;
  mask.exposure[at] += EXPOSURE.edge * Math.min(1, near, plateau(-inside - 5, 3));
}

export function addCrevice(mask: Mask, at: number, depth: number): void {
  mask.cavity[at] = Math.max(mask.cavity[at], 0.85 * depth);
  mask.exposure[at] += EXPOSURE.crevice * depth;
}
