import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { ACTIONS, type ActionId } from '../../actions/action-table.js';
import { perform } from '../../actions/action.js';
import { useEditor } from '../context.js';
import { Icon } from '../icons.js';
import { spellChord } from '../keyboard.js';

interface ActionView {
  text: string;
  enabled: boolean;
  checked: boolean | undefined;
  keys: string | undefined;
}

/** An action's current label and state. The component renders again only when they change. */
export function useAction(id: ActionId): ActionView {
  const editor = useEditor();
  const action = ACTIONS[id];
  const detail = useComputed(() => action.detail?.(editor)).value;
  return {
    text: detail ? `${action.label} ${detail.charAt(0).toLowerCase()}${detail.slice(1)}` : action.label,
    enabled: useComputed(() => action.enabled?.(editor) ?? true).value,
    checked: useComputed(() => action.checked?.(editor)).value,
    keys: action.keys && spellChord(action.keys[0]),
  };
}

interface ActionButtonProps {
  id: ActionId;
  class?: string;
  /** Shows the label beside the icon. */
  labelled?: boolean;
}

export function ActionButton({ id, class: className = 'tool', labelled }: ActionButtonProps): VNode {
  const editor = useEditor();
  const action = ACTIONS[id];
  const { text, enabled, checked, keys } = useAction(id);
  const label = action.label.replace('…', '');
  return (
    <button
      type="button"
      class={className}
      aria-label={label}
      aria-pressed={checked}
      title={text.replace('…', '') + (keys ? ` (${keys})` : '')}
      disabled={!enabled}
      onClick={() => perform(editor, action)}
    >
      {action.icon && <Icon name={action.icon} />}
      {labelled && <span class="text">{label}</span>}
    </button>
  );
}
