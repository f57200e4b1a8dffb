/** How a control changes the values behind it. */
export interface Edit<Value> {
  /** Replaces each selected item's value with `update(value)`. */
  change(update: (old: Value) => Value): void;
  /** Changes between `begin` and `end` are one undo step; `cancel` takes them back. */
  begin?(): void;
  end?(): void;
  cancel?(): void;
  /** Tells the user why what they typed was not taken. */
  refuse?(message: string): void;
}

/** Edits one item of each list, and leaves the others as they are. */
export function editOfItem<List extends unknown[]>(edit: Edit<List>, index: number): Edit<List[number]> {
  return {
    ...edit,
    change: (update) => edit.change((list) => list.map((item, at) => (at === index ? update(item) : item)) as List),
  };
}

/** The value that all share, or undefined if they differ. */
export function common<Value>(values: readonly Value[]): Value | undefined {
  const [first] = values;
  const text = typeof first === 'object' ? JSON.stringify(first) : undefined;
  return values.every((value) => value === first || (text && JSON.stringify(value) === text)) ? first : undefined;
}
