import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import { Notices } from '../notices.js';
import { Tasks } from '../status-bar.js';

interface ModalProps {
  title: string;
  class?: string;
  /** The main button. */
  submit?: { label: string; run: () => void; disabled?: boolean };
  /** Goes at the left of the buttons. */
  aside?: ComponentChildren;
  closeLabel?: string;
  children: ComponentChildren;
}

/** A native modal dialog, which holds the focus and closes on Escape. */
export function Modal({ title, submit, aside, closeLabel, children, ...rest }: ModalProps): VNode {
  const { panels, state } = useEditor();
  // Earlier notices are hidden, because they would seem to be about the dialog.
  const [earlierNotices] = useState(() => state.notices.peek().filter(({ kind }) => kind === 'info'));
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): unknown => (panels.dialog.value = undefined);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.querySelector<HTMLElement>('[autofocus]')?.focus();
    return () => element.close();
  }, []);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    submit?.run();
  };
  return (
    <dialog ref={dialog} class={rest.class} aria-label={title} onCancel={close}>
      <form onSubmit={onSubmit}>
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close the dialog" onClick={close} />
        </header>
        <div class="scroll body">{children}</div>
        <Notices except={earlierNotices} />
        <footer>
          <div class="grow">
            {aside}
            <Tasks />
          </div>
          <button type="button" class="button" autofocus={!submit} onClick={close}>
            {closeLabel ?? (submit ? 'Cancel' : 'Close')}
          </button>
          {submit && (
            <button type="submit" class="button primary" autofocus disabled={submit.disabled}>
              {submit.label}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
