import { Command, CommanderError } from 'commander';
import manifest from '../../package.json';
import { writeError } from '../node/files.js';
import { InputError } from '../project/input-error.js';
import { addBakeCommand } from './bake-command.js';
import { addBomCommand } from './bom-command.js';
import { addBuildCommand } from './build-command.js';
import { addCheckCommand } from './check-command.js';
import { EXIT_BAD_INPUT } from './exit-codes.js';
import { addFillCommand } from './fill-command.js';
import { addImportCommand } from './import-command.js';
import { addInspectCommand } from './inspect-command.js';
import { addKitCommand } from './kit-command.js';
import type { PaintWorker } from './launch/paint-worker.js';
import { addLevelCommand } from './level-command.js';
import { addPackCommand } from './pack-command.js';
import { addRouteCommand } from './route-command.js';
import { addServeCommand } from './serve-command.js';
import { expandWildcards } from './wildcards.js';

function programOf(paintWorker?: PaintWorker): Command {
  // Commands inherit these settings, so they come first. Each imports its heavy code only when it runs.
  const program = new Command('pipewright')
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('(add --help for usage)')
    .hook('preAction', (_, command) => expandWildcards(command))
    .exitOverride();
  addRouteCommand(program);
  addCheckCommand(program);
  addBakeCommand(program, paintWorker);
  addBuildCommand(program);
  addBomCommand(program);
  addFillCommand(program);
  addImportCommand(program);
  addInspectCommand(program);
  addKitCommand(program);
  addLevelCommand(program);
  addPackCommand(program);
  addServeCommand(program);
  return program;
}

/** Runs the command of `process.argv`. A bake uses `paintWorker`, if one has been started already. */
export async function runCommand(paintWorker?: PaintWorker): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no fault of ours.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    console.error(`error: ${writeError('standard output', error).message}`);
    process.exitCode = EXIT_BAD_INPUT;
  });

  try {
    await programOf(paintWorker).parseAsync();
  } catch (error) {
    if (error instanceof InputError) console.error(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  }
}
