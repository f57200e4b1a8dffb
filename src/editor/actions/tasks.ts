import { InputError } from '../../project/input-error.js';
import type { EditorState, Task } from '../state.js';
import type { PanelState } from './editor.js';

export interface TaskControls {
  signal: AbortSignal;
  report: (label: string, progress?: number) => void;
}

/** Tells the user why something failed. Cancelling is not reported. */
export function reportError(state: EditorState, error: unknown): void {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  // An error from a worker keeps its name but not its class.
  if (name !== new InputError().name) console.error(error);
  state.notify(message, 'error');
}

/** Shows long work in the status bar, with a Cancel button that aborts it. */
export async function runTask<Result>(
  { tasks }: PanelState,
  label: string,
  work: (controls: TaskControls) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const others = (): Task[] => tasks.peek().filter((task) => task.cancel !== cancel);
  const report: TaskControls['report'] = (text, progress) => {
    if (!controller.signal.aborted) tasks.value = [...others(), { label: text, progress, cancel }];
  };
  report(label);
  try {
    const result = await work({ signal: controller.signal, report });
    controller.signal.throwIfAborted();
    return result;
  } finally {
    controller.abort();
    tasks.value = others();
  }
}
