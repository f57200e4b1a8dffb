/** Hands out names that are not in use, by numbering those that are. */
export class UniqueNames {
  private readonly taken: Set<string>;
  private readonly firstFree = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  /** Free names, which differ from each other too. They stay free until they are taken. */
  offer(wanted: string[]): string[] {
    const offered: string[] = [];
    for (const stem of wanted) {
      const numbered = (number: number): string => (number === 1 ? stem : `${stem} ${number}`);
      let number = this.firstFree.get(stem) ?? 1;
      while (this.taken.has(numbered(number))) number++;
      this.firstFree.set(stem, number);
      while (this.taken.has(numbered(number)) || offered.includes(numbered(number))) number++;
      offered.push(numbered(number));
    }
    return offered;
  }

  take(names: string[]): void {
    for (const name of names) this.taken.add(name);
  }
}
