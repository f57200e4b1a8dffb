import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Icon } from '../icons.js';

export function SearchBox({ label, text }: { label: string; text: Signal<string> }): VNode {
  return (
    <label class="field search">
      <Icon name="search" size={13} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
    </label>
  );
}
