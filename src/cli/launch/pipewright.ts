import { loadCommands, runFrom } from './commands.js';
import { seemsToPaint, startPaintWorker } from './paint-worker.js';
import { runToExit } from './run-to-exit.js';

// The other cores are idle while the commands load, and busy from then on.
const paintWorker = seemsToPaint(process.argv.slice(2)) ? startPaintWorker() : undefined;
// All output is written by then. Left to itself, Node would still free its heap page by page.
process.once('beforeExit', () => process.exit());
void runToExit(() => runFrom(loadCommands(), paintWorker));
