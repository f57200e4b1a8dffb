import type { Assembly } from './assembly.js';
import type { Item } from './piece.js';

const alongRun = ({ span, along }: Assembly): number => span.distance + along;

/** Numbers the automatic items of each kind from the pipe's start. Hand edits come later, so they change no id. */
export function numberItems(assemblies: Assembly[]): void {
  const counts = new Map<string, number>();
  for (const assembly of assemblies.filter(({ kind }) => kind).sort((a, b) => alongRun(a) - alongRun(b))) {
    const count = (counts.get(assembly.kind!) ?? 0) + 1;
    counts.set(assembly.kind!, count);
    assembly.id = `${assembly.kind}-${count}`;
  }
}

/** An id for each item, unique in its pipe. One that has none of its own, such as an elbow, is counted by its name. */
export function itemIdsOf(items: readonly Item[]): string[] {
  const taken = new Set(items.map(({ id }) => id));
  const counts = new Map<string, number>();
  return items.map(({ id, name }) => {
    if (id !== undefined) return id;
    const stem = name.replace(/[^\p{L}\p{N}]+/gu, '-');
    let count = (counts.get(stem) ?? 0) + 1;
    while (taken.has(`${stem}-${count}`)) count++;
    counts.set(stem, count);
    return `${stem}-${count}`;
  });
}
