import { signal, type Signal } from '@preact/signals';
import type * as z from 'zod';

const PREFIX = 'pipewright.';

/** Keeps a signal in localStorage, shared by every tab. If storage is off or full, the value lasts only for this page. */
export function keepStored<Value>(name: string, schema: z.ZodType<Value>, stored: Signal<Value>): Signal<Value> {
  const [key, initial] = [PREFIX + name, stored.peek()];
  const read = (): Value => {
    try {
      return schema.parse(JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      return initial;
    }
  };
  let known = (stored.value = read());
  stored.subscribe((value) => {
    if (value === known) return;
    known = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Autosave already tells the user when storage is full.
    }
  });
  addEventListener('storage', (event) => {
    if (event.key === key) stored.value = known = read();
  });
  return stored;
}

export const storedSignal = <Value>(name: string, schema: z.ZodType<Value>, initial: Value): Signal<Value> =>
  keepStored(name, schema, signal(initial));
