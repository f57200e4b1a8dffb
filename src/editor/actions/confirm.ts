import type { PanelState, Question } from './editor.js';

/** Asks before something that cannot be undone. Any way of closing the dialog but its button is a no. */
export function confirm({ dialog }: PanelState, question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const asked = (dialog.value = { kind: 'confirm', ...question, onConfirm: () => resolve(true) });
    const stop = dialog.subscribe((shown) => {
      if (shown === asked) return;
      resolve(false);
      stop();
    });
  });
}
