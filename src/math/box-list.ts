import type { Bounds } from './bounds.js';
import type { Vec3 } from './vec3.js';

/** Each tier has one box round every 2 ** TIER_BITS boxes of the tier below. */
const TIER_BITS = 4;
const TIERS = 3;

/** Whether the box whose minimum and maximum are listed from an index meets another. */
export const boxMeets = (boxes: number[], at: number, min: Vec3, max: Vec3): boolean =>
  boxes[at] <= max[0] &&
  boxes[at + 3] >= min[0] &&
  boxes[at + 2] <= max[2] &&
  boxes[at + 5] >= min[2] &&
  boxes[at + 1] <= max[1] &&
  boxes[at + 4] >= min[1];

/**
 * Items by their bounds, for a list in which neighbours mostly lie close together, such as the items along a pipe.
 * Unlike a tree it is never sorted, so it costs next to nothing to make.
 */
export class BoxList<Item extends { bounds: Bounds }> {
  readonly items: Item[] = [];
  /** Six numbers for each box: its minimum, then its maximum. */
  private readonly tiers: number[][] = [[], [], []];

  constructor(items: Item[] = []) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const { min, max } = item.bounds;
    const index = this.items.push(item) - 1;
    for (let tier = 0; tier < TIERS; tier++) {
      const boxes = this.tiers[tier];
      const at = 6 * (index >> (TIER_BITS * tier));
      if (at === boxes.length) boxes.push(min[0], min[1], min[2], max[0], max[1], max[2]);
      else
        for (let axis = 0; axis < 3; axis++) {
          if (min[axis] < boxes[at + axis]) boxes[at + axis] = min[axis];
          if (max[axis] > boxes[at + axis + 3]) boxes[at + axis + 3] = max[axis];
        }
    }
  }

  /** The items whose bounds meet these, in the order in which they came. */
  search({ min, max }: Bounds): Item[] {
    const { items, tiers } = this;
    const found: Item[] = [];
    for (let index = 0, tier = TIERS - 1; index < items.length;) {
      const boxes = tiers[tier];
      const at = 6 * (index >> (TIER_BITS * tier));
      const meets = boxMeets(boxes, at, min, max);
      if (meets && tier > 0) {
        tier--;
        continue;
      }
      if (meets) found.push(items[index]);
      index += 1 << (TIER_BITS * tier);
      while (tier < TIERS - 1 && (index & ((1 << (TIER_BITS * (tier + 1))) - 1)) === 0) tier++;
    }
    return found;
  }
}
