import { emptyBounds, type Bounds } from './bounds.js';
import { BoxList } from './box-list.js';
import { BoxTree, packBoxes } from './box-tree.js';

/** Up to this many new items are searched in a list before they get a tree. */
const MAX_UNINDEXED = 128;
const NOWHERE = emptyBounds();

/** A removed item's slot stays in its tree until that is next built, but lets go of the item at once. */
interface Slot<Item> {
  item: Item | undefined;
  bounds: Bounds;
}

/**
 * Items by their bounds, which must not change while they are in the index. It keeps a few static trees of doubling
 * size (the logarithmic method), so it stays balanced in whatever order the items come.
 */
export class SpatialIndex<Item extends { bounds: Bounds }> {
  private readonly slotOf = new Map<Item, Slot<Item>>();
  private readonly trees: { slots: Slot<Item>[]; tree: BoxTree }[] = [];
  private unindexed = new BoxList<Slot<Item>>();
  private emptySlots = 0;

  /** The item must not be in the index. */
  add(item: Item): void {
    const slot = { item, bounds: item.bounds };
    this.slotOf.set(item, slot);
    this.unindexed.add(slot);
  }

  /** The item must be in the index. */
  remove(item: Item): void {
    const slot = this.slotOf.get(item)!;
    this.slotOf.delete(item);
    slot.item = undefined;
    slot.bounds = NOWHERE;
    if (++this.emptySlots > this.slotOf.size) this.rebuild(Infinity);
  }

  /** The items whose bounds meet these, in no set order. */
  search(bounds: Bounds): Item[] {
    if (this.unindexed.items.length > MAX_UNINDEXED) this.rebuild(2);
    const found: Item[] = [];
    for (const { item } of this.unindexed.search(bounds)) if (item) found.push(item);
    for (const { slots, tree } of this.trees) {
      tree.search(bounds, (index) => {
        const { item } = slots[index];
        if (item) found.push(item);
      });
    }
    return found;
  }

  /** Makes one tree of the new items and of every tree that is at most `ratio` times as large. */
  private rebuild(ratio: number): void {
    const { trees } = this;
    let merged = this.unindexed.items;
    while (trees.length > 0 && trees.at(-1)!.slots.length <= ratio * (merged.length + 1))
      merged = merged.concat(trees.pop()!.slots);
    const slots = merged.filter(({ item }) => item);
    this.emptySlots -= merged.length - slots.length;
    this.unindexed = new BoxList();
    trees.push({ slots, tree: new BoxTree(packBoxes(slots.map(({ bounds }) => bounds))) });
  }
}
