/** A list encoded against its previous version. A number stands for the unchanged item at that old index. */
export type ListPatch<Item extends object> = (Item | number)[];

/** Items are compared by identity, and `pack` converts each new one for sending. */
export function diffList<Item extends object, Packed extends object>(
  before: readonly Item[],
  after: readonly Item[],
  pack: (item: Item) => Packed,
): ListPatch<Packed> {
  const indices = new Map(before.map((item, index) => [item, index]));
  return after.map((item) => indices.get(item) ?? pack(item));
}

export function patchList<Item extends object, Packed extends object>(
  before: readonly Item[],
  patch: ListPatch<Packed>,
  unpack: (packed: Packed) => Item,
): Item[] {
  return patch.map((entry) => (typeof entry === 'number' ? before[entry] : unpack(entry)));
}

export const identity = <Item>(item: Item): Item => item;
