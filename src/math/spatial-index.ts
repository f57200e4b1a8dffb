import type { Bounds } from './bounds.js';
import { BoxList } from './box-list.js';
import { BoxTree, packBoxes } from './box-tree.js';

/** Up to this many new items are searched in a list before they get a tree. */
const MAX_UNINDEXED = 128;

/**
 * Items by their bounds, which must not change while they are in the index. It keeps a few static trees of doubling
 * size (the logarithmic method), so it stays balanced in whatever order the items come.
 */
export class SpatialIndex<Item extends { bounds: Bounds }> {
  private readonly trees: { items: Item[]; tree: BoxTree }[] = [];
  private unindexed = new BoxList<Item>();
  /** These stay in their trees until the trees are next built. */
  private readonly removed = new Set<Item>();
  private stored = 0;

  add(item: Item): void {
    if (this.removed.delete(item)) return;
    this.unindexed.add(item);
    this.stored++;
  }

  /** The item must be in the index. */
  remove(item: Item): void {
    this.removed.add(item);
    if (2 * this.removed.size > this.stored) this.rebuild(Infinity);
  }

  /** The items whose bounds meet these, in no set order. */
  search(bounds: Bounds): Item[] {
    if (this.unindexed.items.length > MAX_UNINDEXED) this.rebuild(2);
    const found = this.unindexed.search(bounds);
    for (const { items, tree } of this.trees) tree.search(bounds, (item) => found.push(items[item]));
    return this.removed.size === 0 ? found : found.filter((item) => !this.removed.has(item));
  }

  /** Makes one tree of the new items and of every tree that is at most `ratio` times as large. */
  private rebuild(ratio: number): void {
    const { trees } = this;
    let merged = this.unindexed.items;
    while (trees.length > 0 && trees.at(-1)!.items.length <= ratio * (merged.length + 1))
      merged = merged.concat(trees.pop()!.items);
    const items = merged.filter((item) => !this.removed.delete(item));
    this.stored -= merged.length - items.length;
    this.unindexed = new BoxList();
    trees.push({ items, tree: new BoxTree(packBoxes(items.map(({ bounds }) => bounds))) });
  }
}
