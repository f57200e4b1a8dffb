import type { ComponentChildren, VNode } from 'preact';
import * as z from 'zod';
import { storedSignal } from '../../storage/stored-signal.js';
import { Icon } from '../icons.js';

const closedGroups = storedSignal('closedGroups', z.array(z.string()), [
  'Pipe',
  'Look',
  'Grid',
  'Fittings',
  'Equipment',
  'Supports',
]);

interface GroupProps {
  title: string;
  /** Opens the group whatever the user chose, as a search does. */
  forceOpen?: boolean;
  /** Why its settings cannot be changed now. */
  disabled?: string;
  children: ComponentChildren;
}

/** A section of the inspector that folds away, and remembers that it did. */
export function Group({ title, forceOpen, disabled, children }: GroupProps): VNode {
  const others = closedGroups.value.filter((other) => other !== title);
  const isOpen = forceOpen || !closedGroups.value.includes(title);
  return (
    <section class="group" aria-label={title}>
      <h3>
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => (closedGroups.value = isOpen ? [...others, title] : others)}
        >
          <Icon name="expand" size={13} />
          {title}
        </button>
      </h3>
      {isOpen && (
        <fieldset disabled={disabled !== undefined}>
          {disabled && <p class="note">{disabled}</p>}
          {children}
        </fieldset>
      )}
    </section>
  );
}
