import { callV8, CAN_CALL_V8 } from './call-v8.js';

const LONGEST_DELAY = 2 ** 31 - 1;

/**
 * Runs a process's work so that it cannot hang. Whenever its event loop is empty, Node waits for V8's compiler, which
 * may itself be waiting for this thread to collect garbage. So the loop is held open until the compiler has finished.
 */
export async function runToExit(work: () => Promise<void>): Promise<void> {
  const hold = setTimeout(() => {}, LONGEST_DELAY);
  try {
    await work();
  } finally {
    if (CAN_CALL_V8) callV8('WaitForBackgroundOptimization');
    clearTimeout(hold);
  }
}
