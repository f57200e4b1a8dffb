import { loadCommands } from './commands.js';
import { startPaintWorkerEarly } from './paint-worker.js';

if (process.argv[2] === 'bake') startPaintWorkerEarly();
loadCommands().run();
