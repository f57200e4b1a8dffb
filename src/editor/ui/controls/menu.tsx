import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ACTIONS, type ActionGroups, type ActionId } from '../../actions/action-table.js';
import { perform } from '../../actions/action.js';
import { useEditor } from '../context.js';
import { Icon } from '../icons.js';
import { useAction } from './action-button.js';

function MenuItem({ id, onClose }: { id: ActionId; onClose: () => void }): VNode {
  const editor = useEditor();
  const { text, enabled, checked, keys } = useAction(id);
  const icon = checked ? 'check' : ACTIONS[id].icon;
  return (
    <button
      type="button"
      role={checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={checked}
      aria-label={text}
      tabIndex={-1}
      disabled={!enabled}
      onPointerMove={(event) => event.currentTarget.focus()}
      onClick={() => {
        onClose();
        perform(editor, ACTIONS[id]);
      }}
    >
      <span class="gutter">{icon && <Icon name={icon} size={14} />}</span>
      <span class="text">{text}</span>
      {keys && <span class="keys">{keys}</span>}
    </button>
  );
}

interface MenuProps {
  label: string;
  groups: ActionGroups;
  /** Where its top left corner goes, in the window. */
  at: { x: number; y: number };
  onClose: () => void;
  /** Called with 1 or -1 for the right and left arrow keys. */
  onSideways?: (by: number) => void;
}

const EDGE = 8;

/** A pop-up list of actions. It takes the focus, and gives it back when it closes. */
export function Menu({ label, groups, at, onClose, onSideways }: MenuProps): VNode {
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [menu.current!, document.activeElement as HTMLElement | null];
    element.style.left = `${Math.min(at.x, innerWidth - element.offsetWidth - EDGE)}px`;
    element.style.top = `${Math.max(EDGE, Math.min(at.y, innerHeight - element.offsetHeight - EDGE))}px`;
    element.focus();
    const closeIfOutside = ({ target }: Event): void => {
      if (!(target as Element).closest('[role=menu], [role=menubar]')) onClose();
    };
    addEventListener('pointerdown', closeIfOutside, { capture: true });
    return () => {
      removeEventListener('pointerdown', closeIfOutside, { capture: true });
      if (element.contains(document.activeElement)) opener?.focus();
    };
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const items = [...menu.current!.querySelectorAll<HTMLElement>('button:enabled')];
    const index = items.indexOf(document.activeElement as HTMLElement);
    const moves: Record<string, () => void> = {
      ArrowDown: () => items.at((index + 1) % items.length)?.focus(),
      ArrowUp: () => items.at(Math.max(index, 0) - 1)?.focus(),
      Home: () => items.at(0)?.focus(),
      End: () => items.at(-1)?.focus(),
      ArrowLeft: () => onSideways?.(-1),
      ArrowRight: () => onSideways?.(1),
      Escape: onClose,
      Tab: onClose,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    event.stopPropagation();
    moves[event.key]();
  };

  return (
    <div class="menu" role="menu" aria-label={label} tabIndex={-1} ref={menu} onKeyDown={onKeyDown}>
      {groups.map((group, index) => (
        <Fragment key={group[0]}>
          {index > 0 && <hr />}
          {group.map((id) => (
            <MenuItem key={id} id={id} onClose={onClose} />
          ))}
        </Fragment>
      ))}
    </div>
  );
}
