/** Things that many pipes share, each kept by its key for as long as it has users. */
export class CountedMap<Item extends { key: string; users: number }> extends Map<string, Item> {
  acquire(key: string, create: () => Item): Item {
    if (!this.has(key)) this.set(key, create());
    const item = this.get(key)!;
    item.users++;
    return item;
  }

  /** Returns whether that was the last user, in which case the caller frees what the item holds. */
  release(item: Item): boolean {
    if (--item.users > 0) return false;
    this.delete(item.key);
    return true;
  }
}
