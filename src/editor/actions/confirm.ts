import type { PanelState } from './editor.js';

export interface Question {
  title: string;
  text: string;
  /** The words on the button that says yes. */
  verb: string;
  /** Whether saying yes destroys nothing. */
  isSafe?: boolean;
}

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
