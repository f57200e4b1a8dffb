/**
 * What one pass over a project leaves for the next, by name. After an edit nearly every item is where it was, and
 * following the list is much quicker than filling and searching a Map.
 */
export class PassList<Item extends { readonly name: string }> {
  private positions?: Map<string, number>;

  constructor(readonly items: readonly Item[] = []) {}

  /** `likely` is the position that is tried first. */
  positionOf(name: string, likely: number): number | undefined {
    const { items } = this;
    if (likely < items.length && items[likely].name === name) return likely;
    return (this.positions ??= new Map(items.map((item, position) => [item.name, position]))).get(name);
  }

  find(name: string, likely: number): Item | undefined {
    const position = this.positionOf(name, likely);
    return position === undefined ? undefined : this.items[position];
  }
}
