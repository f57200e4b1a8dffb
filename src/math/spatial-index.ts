import { emptyBounds, type Bounds } from './bounds.js';
import { boxMeets } from './box-list.js';
import { BoxTree, packBoxes } from './box-tree.js';

/** Up to this many new items are searched in a list before they get a tree. */
const MAX_RECENT = 128;
const NOWHERE = emptyBounds();

/** A removed item's slot stays in its tree until that is next built, but lets go of the item at once. */
interface Slot<Item> {
  item: Item | undefined;
  bounds: Bounds;
}

/**
 * Items by their bounds, which must not change while they are in the index. It keeps a few static trees of doubling
 * size (the logarithmic method), so it stays balanced in whatever order the items come. Those of a drag come and go
 * before they reach a tree, where their empty slots would pile up just where the queries are.
 */
export class SpatialIndex<Item extends { bounds: Bounds }> {
  private readonly slotOf = new Map<Item, Slot<Item>>();
  private readonly trees: { slots: Slot<Item>[]; tree: BoxTree }[] = [];
  private recent: Item[] = [];
  /** Six numbers for each of those: its minimum, then its maximum. */
  private recentBoxes: number[] = [];
  private emptySlots = 0;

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
    if (position < 0) return this.emptySlotOf(item);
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
    for (const { slots, tree } of trees) {
      tree.search(bounds, (index) => {
        const { item } = slots[index];
        if (item) found.push(item);
      });
    }
    return found;
  }

  private emptySlotOf(item: Item): void {
    const slot = this.slotOf.get(item)!;
    this.slotOf.delete(item);
    slot.item = undefined;
    slot.bounds = NOWHERE;
    if (++this.emptySlots > this.slotOf.size) this.rebuild(Infinity);
  }

  /** Makes one tree of the new items and of every tree that is at most `ratio` times as large. */
  private rebuild(ratio: number): void {
    const { trees } = this;
    let merged = this.recent.map((item): Slot<Item> => ({ item, bounds: item.bounds }));
    for (const slot of merged) this.slotOf.set(slot.item!, slot);
    while (trees.length > 0 && trees.at(-1)!.slots.length <= ratio * (merged.length + 1))
      merged = merged.concat(trees.pop()!.slots);
    const slots = merged.filter(({ item }) => item);
    this.emptySlots -= merged.length - slots.length;
    [this.recent, this.recentBoxes] = [[], []];
    trees.push({ slots, tree: new BoxTree(packBoxes(slots.map(({ bounds }) => bounds))) });
  }
}
