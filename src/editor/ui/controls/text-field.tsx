import { useSignal } from '@preact/signals';
import type { ComponentProps, VNode } from 'preact';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'type' | 'role'> {
  /** Undefined where the selected things differ. */
  value: string | undefined;
  onCommit: (text: string) => void;
  /** Called once the user has committed or cancelled. */
  onDone?: () => void;
}

/** A text box that commits on Enter or on leaving it, and forgets what was typed on Escape. */
export function TextField({ value, onCommit, onDone, onKeyDown, placeholder, ...rest }: TextFieldProps): VNode {
  const draft = useSignal<string | undefined>(undefined);
  const commit = (): void => {
    const text = draft.peek();
    draft.value = undefined;
    if (text !== undefined && text !== value) onCommit(text);
  };
  return (
    <input
      {...rest}
      type="text"
      autocomplete="off"
      spellcheck={false}
      value={draft.value ?? value ?? ''}
      placeholder={value === undefined ? '—' : placeholder}
      data-committed={draft.value === undefined}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onBlur={() => {
        commit();
        onDone?.();
      }}
      onKeyDown={(event) => {
        if (event.isComposing) return;
        if (event.key === 'Escape') {
          if (draft.peek() !== undefined || !event.currentTarget.closest('dialog')) event.preventDefault();
          draft.value = undefined;
          event.currentTarget.blur();
        } else if (event.key === 'Enter') {
          event.preventDefault();
          commit();
          event.currentTarget.select();
          onDone?.();
        } else {
          if (event.key === 'ArrowUp' || event.key === 'ArrowDown') commit();
          onKeyDown?.(event);
        }
      }}
    />
  );
}
