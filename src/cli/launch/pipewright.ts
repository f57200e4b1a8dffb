import { loadCommands, runFrom } from './commands.js';
import { seemsToPaint, startPaintWorker } from './paint-worker.js';

// The other cores are idle while the commands load, and busy from then on.
const paintWorker = seemsToPaint(process.argv.slice(2)) ? startPaintWorker() : undefined;
void runFrom(loadCommands(), paintWorker);
