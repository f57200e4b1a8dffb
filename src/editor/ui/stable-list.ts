import { computed, type ReadonlySignal } from '@preact/signals';

/** A list that keeps its identity for as long as its items are alike. */
export function stableList<Item>(read: () => Item[], alike: (a: Item, b: Item) => boolean): ReadonlySignal<Item[]> {
  let known: Item[] = [];
  return computed(() => {
    const list = read();
    if (list.length !== known.length || !list.every((item, index) => alike(item, known[index]))) known = list;
    return known;
  });
}
