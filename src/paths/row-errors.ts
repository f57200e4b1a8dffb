import { InputError } from '../project/input-error.js';
import type { FileLocation } from './path-data.js';

const MAX_SHOWN = 10;

/** Why one row or feature cannot be used. `RowErrors` adds the place. */
export class BadValue extends Error {}

/** Gathers bad rows, so that one message names several. */
export class RowErrors {
  private readonly lines: string[] = [];

  add(place: FileLocation, cause: string): void {
    if (this.lines.length === MAX_SHOWN) throw new InputError([...this.lines, 'and more'].join('\n'));
    this.lines.push(`${place()}: ${cause}`);
  }

  /** Runs the work on one row, and notes the BadValue that it may throw. */
  attempt(place: FileLocation, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.add(place, error.message);
    }
  }

  throwIfAny(): void {
    if (this.lines.length > 0) throw new InputError(this.lines.join('\n'));
  }
}

/** A note with the count of some lines and the location of the first. The list is empty if there are no such lines. */
export const noteOn = (places: FileLocation[], describe: (count: number) => string): string[] =>
  places.length === 0 ? [] : [`${describe(places.length)} (${places.length > 1 ? 'first at ' : ''}${places[0]()}).`];
