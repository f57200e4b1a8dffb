/**
 * Builds the variants of an item one at a time, as most items fit at the first try. Use it in place of an inner
 * generator function, for each call of which V8 would make a new class of object.
 */
export function* variantsOf<Way, Variant>(ways: Iterable<Way>, build: (way: Way) => Variant): Iterable<Variant, void> {
  for (const way of ways) yield build(way);
}
