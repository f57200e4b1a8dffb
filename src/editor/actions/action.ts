import type { IconName } from '../ui/icons.js';
import type { Editor } from './editor.js';
import { reportError } from './tasks.js';

/** Something that the user can do, from a menu, a button or the keyboard. */
export interface Action {
  label: string;
  icon?: IconName;
  /** Such as `Ctrl+Shift+Z`. Ctrl is Cmd on a Mac. Menus show the first. */
  keys?: readonly string[];
  /** Whether its keys repeat while held. */
  repeats?: boolean;
  /** Words that menus and tooltips add to the label, such as the edit that Undo would undo. */
  detail?: (editor: Editor) => string | undefined;
  enabled?: (editor: Editor) => boolean;
  /** Given for switches and for one-of-several choices. */
  checked?: (editor: Editor) => boolean;
  run: (editor: Editor) => unknown;
}

/** Runs work for the user, who is told if it fails. */
export async function attempt({ state }: Editor, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    reportError(state, error);
  }
}

export function perform(editor: Editor, action: Action): void {
  if (action.enabled?.(editor) ?? true) void attempt(editor, () => action.run(editor));
}
