import { loadCommands, runFrom } from './commands.js';
import { seemsToPaint, startPaintWorker } from './paint-worker.js';
import { runToExit } from './run-to-exit.js';

// The other cores are idle while the commands load, and busy from then on.
const paintWorker = seemsToPaint(process.argv.slice(2)) ? startPaintWorker() : undefined;
void runToExit(() => runFrom(loadCommands(), paintWorker));
