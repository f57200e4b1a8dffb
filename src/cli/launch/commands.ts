import { fileURLToPath } from 'node:url';
import type { runCommand } from '../run-command.js';
import { CachedScript } from './cached-script.js';
import type { PaintWorker } from './paint-worker.js';

/** The bundle of `cli/run-command.ts`. */
export const loadCommands = (): CachedScript =>
  new CachedScript(fileURLToPath(new URL('./commands.js', import.meta.url)));

/** Runs the command of `process.argv`, in a fresh copy of the bundle. */
export const runFrom = (commands: CachedScript, paintWorker?: PaintWorker): Promise<void> =>
  (commands.run() as { runCommand: typeof runCommand }).runCommand(paintWorker);
