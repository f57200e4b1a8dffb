import type { Bounds } from './bounds.js';
import { boxMeets } from './box-list.js';
import { BoxTree, packBoxes } from './box-tree.js';

/** Up to this many new items are searched in a list before they get a tree. */
const MAX_RECENT = 128;

/** A removed item leaves a gap in its tree until that is next built. */
interface Tree<Item> {
  items: (Item | undefined)[];
  boxes: BoxTree;
}

/**
 * Items by their bounds, which must not change while they are in the index. It keeps a few static trees of doubling
 * size (the logarithmic method), so it stays balanced in whatever order the items come. Those of a drag come and go
 * before they reach a tree, where their gaps would pile up just where the queries are.
 */
export class SpatialIndex<Item extends { bounds: Bounds }> {
  private readonly trees: Tree<Item>[] = [];
  /** Where each item that has a tree is in it. */
  private readonly positions = new Map<Item, number>();
  private recent: Item[] = [];
  /** Six numbers for each of those: its minimum, then its maximum. */
  private recentBoxes: number[] = [];
  private gaps = 0;

  /** The item must not be in the index. */
  add(item: Item): void {
    const { min, max } = item.bounds;
    const at = 6 * (this.recent.push(item) - 1);
    for (let i = 0; i < 6; i++) this.recentBoxes[at + i] = i < 3 ? min[i] : max[i - 3];
  }

  /** The item must be in the index. */
  remove(item: Item): void {
    if (this.recent.length > MAX_RECENT) this.rebuild(2);
    const { recent, recentBoxes } = this;
    const position = recent.indexOf(item);
    if (position < 0) return this.removeFromTree(item);
    const last = recent.length - 1;
    for (let i = 0; i < 6; i++) recentBoxes[6 * position + i] = recentBoxes[6 * last + i];
    recent[position] = recent[last];
    recent.pop();
  }

  /** The items whose bounds meet these, in no set order. */
  search(bounds: Bounds): Item[] {
    if (this.recent.length > MAX_RECENT) this.rebuild(2);
    const { recent, recentBoxes, trees } = this;
    const { min, max } = bounds;
    const found: Item[] = [];
    for (let i = 0; i < recent.length; i++) if (boxMeets(recentBoxes, 6 * i, min, max)) found.push(recent[i]);
    for (let i = 0; i < trees.length; i++) trees[i].boxes.collect(bounds, trees[i].items, found);
    return found;
  }

  private removeFromTree(item: Item): void {
    const position = this.positions.get(item)!;
    this.positions.delete(item);
    this.trees.find(({ items }) => items[position] === item)!.items[position] = undefined;
    if (++this.gaps > this.positions.size) this.rebuild(Infinity);
  }

  /** Makes one tree of the new items and of every tree that is at most `ratio` times as large. */
  private rebuild(ratio: number): void {
    const { trees } = this;
    let merged: (Item | undefined)[] = this.recent;
    while (trees.length > 0 && trees.at(-1)!.items.length <= ratio * (merged.length + 1))
      merged = merged.concat(trees.pop()!.items);
    const items = merged.filter((item) => item !== undefined);
    items.forEach((item, position) => this.positions.set(item, position));
    this.gaps -= merged.length - items.length;
    [this.recent, this.recentBoxes] = [[], []];
    trees.push({ items, boxes: new BoxTree(packBoxes(items.map(({ bounds }) => bounds))) });
  }
}
