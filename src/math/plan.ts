import type { BBox } from 'rbush';
import type { Bounds } from './bounds.js';

/** Metres that the plan shifts for each metre of height. Seen from straight above, storeys would all crowd one spot. */
const SLANT = 1 / 8;

/** Bounds as the two-dimensional indexes hold them. Bounds that meet have plans that meet. */
export const planOf = ({ min, max }: Bounds, margin = 0): BBox => ({
  minX: min[0] + SLANT * min[1] - margin,
  minY: min[2] + SLANT * min[1] - margin,
  maxX: max[0] + SLANT * max[1] + margin,
  maxY: max[2] + SLANT * max[1] + margin,
});
