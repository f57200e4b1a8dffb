import { emptyBounds, type Bounds } from '../../../math/bounds.js';
import { subtract } from '../../../math/vec3.js';
import { mainAxisOf, stretchInside, type Ray, type Stretch } from './ray.js';

interface Branch extends Bounds {
  /** Its items are `order[first]` up to, but not including, `order[end]`. */
  first: number;
  end: number;
  halves?: [Branch, Branch];
}

const LEAF_SIZE = 16;
/** How many items are looked at to choose where a branch is split. */
const SAMPLE_SIZE = 32;

/**
 * A bounding volume hierarchy for rays. A branch is split when a ray first enters it, so a level of a million
 * triangles can be picked at once, and only the parts that the mouse passes over are ever sorted.
 */
export class BoxTree {
  private readonly order;
  private readonly root;

  /** `boxes` holds six numbers an item: its minimum, then its maximum. */
  constructor(private readonly boxes: Float32Array | Float64Array) {
    this.order = new Uint32Array(boxes.length / 6);
    for (let item = 0; item < this.order.length; item++) this.order[item] = item;
    this.root = this.branch(0, this.order.length);
  }

  /** Offers items, nearer ones first, to `hit`, which returns how far along the ray the nearest hit so far lies. */
  cast(ray: Ray, [from, to]: Stretch, hit: (item: number, limit: number) => number): void {
    const entryOf = (branch: Branch): number => {
      const [enter, leave] = stretchInside(ray, branch, [from, to]);
      return enter <= leave ? enter : Infinity;
    };
    const waiting = [this.root];
    for (let branch; (branch = waiting.pop());) {
      if (entryOf(branch) === Infinity) continue;
      if (branch.end - branch.first <= LEAF_SIZE) {
        for (let i = branch.first; i < branch.end; i++) to = hit(this.order[i], to);
        continue;
      }
      const [one, other] = (branch.halves ??= this.split(branch));
      if (entryOf(one) < entryOf(other)) waiting.push(other, one);
      else waiting.push(one, other);
    }
  }

  private branch(first: number, end: number): Branch {
    const { boxes, order } = this;
    const { min, max } = emptyBounds();
    for (let i = first; i < end; i++) {
      const box = order[i] * 6;
      for (let axis = 0; axis < 3; axis++) {
        if (boxes[box + axis] < min[axis]) min[axis] = boxes[box + axis];
        if (boxes[box + axis + 3] > max[axis]) max[axis] = boxes[box + axis + 3];
      }
    }
    return { min, max, first, end };
  }

  /** Twice the middle of the box at a place in the order. */
  private middle(place: number, axis: number): number {
    const box = this.order[place] * 6 + axis;
    return this.boxes[box] + this.boxes[box + 3];
  }

  private split({ first, end }: Branch): [Branch, Branch] {
    const { order } = this;
    const stride = Math.ceil((end - first) / SAMPLE_SIZE);
    const spread = emptyBounds();
    for (let i = first; i < end; i += stride) {
      for (let axis = 0; axis < 3; axis++) {
        spread.min[axis] = Math.min(spread.min[axis], this.middle(i, axis));
        spread.max[axis] = Math.max(spread.max[axis], this.middle(i, axis));
      }
    }
    const axis = mainAxisOf(subtract(spread.max, spread.min));
    const divide = (spread.min[axis] + spread.max[axis]) / 2;
    let cut = first;
    for (let i = first; i < end; i++) {
      if (this.middle(i, axis) >= divide) continue;
      const item = order[i];
      order[i] = order[cut];
      order[cut++] = item;
    }
    if (cut === first || cut === end) cut = (first + end) >>> 1;
    return [this.branch(first, cut), this.branch(cut, end)];
  }
}
