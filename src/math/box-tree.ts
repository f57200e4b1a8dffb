import { emptyBounds, type Bounds } from './bounds.js';

interface TreeNode extends Bounds {
  /** Its items are `order[first]` up to, but not including, `order[end]`. */
  first: number;
  end: number;
  children: [TreeNode, TreeNode] | undefined;
}

const LEAF_SIZE = 16;
/** How many items are looked at to choose where a node is split. */
const SAMPLE_SIZE = 32;

/** Six numbers for each box: its minimum, then its maximum. */
export function packBoxes(all: readonly Bounds[]): Float64Array {
  const boxes = new Float64Array(all.length * 6);
  for (let item = 0; item < all.length; item++) {
    const { min, max } = all[item];
    for (let axis = 0; axis < 3; axis++) {
      boxes[item * 6 + axis] = min[axis];
      boxes[item * 6 + axis + 3] = max[axis];
    }
  }
  return boxes;
}

/**
 * A bounding volume hierarchy over numbered boxes. A node is split when a query first enters it, so a million
 * triangles can be queried at once, and only the parts that are asked about are ever sorted.
 */
export class BoxTree {
  private readonly order;
  private readonly root;
  /** The stack of a search, which is kept because a drag makes hundreds. */
  private readonly waiting: TreeNode[] = [];

  /** `boxes` is laid out as by `packBoxes`. */
  constructor(private readonly boxes: Float32Array | Float64Array) {
    this.order = new Uint32Array(boxes.length / 6);
    for (let item = 0; item < this.order.length; item++) this.order[item] = item;
    this.root = this.node(0, this.order.length);
  }

  /** Adds to a list each of some items, which are numbered as their boxes are, whose box meets the bounds. */
  collect<Item>({ min, max }: Bounds, items: readonly (Item | undefined)[], found: Item[]): void {
    const { boxes, order, waiting } = this;
    const x0 = min[0];
    const y0 = min[1];
    const z0 = min[2];
    const x1 = max[0];
    const y1 = max[1];
    const z1 = max[2];
    waiting[0] = this.root;
    for (let count = 1; count > 0;) {
      const node = waiting[--count];
      const { min: low, max: high, first, end } = node;
      if (low[0] > x1 || high[0] < x0 || low[2] > z1 || high[2] < z0 || low[1] > y1 || high[1] < y0) continue;
      if (end - first > LEAF_SIZE) {
        const children = (node.children ??= this.split(node));
        waiting[count++] = children[1];
        waiting[count++] = children[0];
        continue;
      }
      for (let i = first; i < end; i++) {
        const box = order[i] * 6;
        if (boxes[box] > x1 || boxes[box + 3] < x0 || boxes[box + 2] > z1 || boxes[box + 5] < z0) continue;
        const item = boxes[box + 1] <= y1 && boxes[box + 4] >= y0 ? items[order[i]] : undefined;
        if (item !== undefined) found.push(item);
      }
    }
  }

  /** Visits items in nodes of rising `distanceTo`, such as along a ray. A node at Infinity is skipped. */
  nearestFirst(distanceTo: (node: Bounds) => number, visit: (item: number) => void): void {
    const waiting = [this.root];
    for (let node; (node = waiting.pop());) {
      if (distanceTo(node) === Infinity) continue;
      if (node.end - node.first <= LEAF_SIZE) {
        for (let i = node.first; i < node.end; i++) visit(this.order[i]);
        continue;
      }
      const [one, other] = (node.children ??= this.split(node));
      if (distanceTo(one) < distanceTo(other)) waiting.push(other, one);
      else waiting.push(one, other);
    }
  }

  private node(first: number, end: number): TreeNode {
    const { boxes, order } = this;
    const { min, max } = emptyBounds();
    for (let i = first; i < end; i++) {
      const box = order[i] * 6;
      for (let axis = 0; axis < 3; axis++) {
        if (boxes[box + axis] < min[axis]) min[axis] = boxes[box + axis];
        if (boxes[box + axis + 3] > max[axis]) max[axis] = boxes[box + axis + 3];
      }
    }
    return { min, max, first, end, children: undefined };
  }

  /** Twice the middle of the box at a place in the order. */
  private middle(place: number, axis: number): number {
    const box = this.order[place] * 6 + axis;
    return this.boxes[box] + this.boxes[box + 3];
  }

  private split({ first, end }: TreeNode): [TreeNode, TreeNode] {
    const { order } = this;
    const stride = Math.ceil((end - first) / SAMPLE_SIZE);
    const spread = emptyBounds();
    for (let i = first; i < end; i += stride) {
      for (let axis = 0; axis < 3; axis++) {
        const middle = this.middle(i, axis);
        if (middle < spread.min[axis]) spread.min[axis] = middle;
        if (middle > spread.max[axis]) spread.max[axis] = middle;
      }
    }
    const sizes = spread.max.map((high, axis) => high - spread.min[axis]);
    const axis = sizes.indexOf(Math.max(...sizes));
    const divide = (spread.min[axis] + spread.max[axis]) / 2;
    let cut = first;
    for (let i = first; i < end; i++) {
      if (this.middle(i, axis) >= divide) continue;
      const item = order[i];
      order[i] = order[cut];
      order[cut++] = item;
    }
    if (cut === first || cut === end) cut = (first + end) >>> 1;
    return [this.node(first, cut), this.node(cut, end)];
  }
}
