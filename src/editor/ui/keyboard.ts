import { ACTIONS } from '../actions/action-table.js';
import { perform } from '../actions/action.js';
import type { Editor } from '../actions/editor.js';
import { chordOf } from '../actions/keys.js';

const BY_CHORD = new Map(
  Object.values(ACTIONS).flatMap((action) => action.keys?.map((key) => [key, action] as const) ?? []),
);

const TEXT_BOXES = 'input[type=text], input[type=search], textarea';
/** These mean nothing to a text box, so they work from inside one. */
const WORK_WHILE_TYPING = new Set([ACTIONS.save, ACTIONS.saveAs, ACTIONS.open, ACTIONS.import, ACTIONS.bake]);

const IS_MAC = /Mac|iPad/.test(navigator.userAgent);

/** A shortcut with the key names of this platform, such as Cmd on a Mac. */
export function spellChord(chord: string): string {
  const short = chord.replace('Escape', 'Esc');
  return IS_MAC ? short.replace('Ctrl', 'Cmd').replace('Alt', 'Option') : short;
}

/** Makes the text box that has the focus commit what was typed in it. */
function leaveTextBox(except?: EventTarget | null): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused !== except && focused.matches(TEXT_BOXES)) focused.blur();
}

function onKeyDown(editor: Editor, event: KeyboardEvent): void {
  const action = BY_CHORD.get(chordOf(event));
  if (!action || event.defaultPrevented || event.isComposing || editor.state.opening.value) return;
  const target = event.target as HTMLElement;
  const withCtrl = event.ctrlKey || event.metaKey;
  if (editor.viewport.flying.value && !withCtrl && event.key !== 'Escape') return;
  if (editor.panels.dialog.value && action !== ACTIONS.save) return;
  if (target instanceof HTMLSelectElement && !withCtrl) {
    // A dropdown uses plain keys to find a choice. Escape hands the keyboard back to the editor.
    if (event.key === 'Escape') target.blur();
    return;
  }
  if (target.matches(TEXT_BOXES)) {
    const undoesCommitted = (action === ACTIONS.undo || action === ACTIONS.redo) && target.dataset.committed === 'true';
    if (WORK_WHILE_TYPING.has(action)) leaveTextBox();
    else if (!undoesCommitted) return;
  }
  if (action === ACTIONS.copy && getSelection()?.toString()) return;
  event.preventDefault();
  if (!event.repeat || action.repeats) perform(editor, action);
}

export function listenForShortcuts(editor: Editor): void {
  addEventListener('keydown', (event) => onKeyDown(editor, event));
  // A click may change the selection, so typed text is committed to the old selection first.
  addEventListener('pointerdown', (event) => leaveTextBox(event.target), { capture: true });
}
