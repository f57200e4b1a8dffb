// Runs a command straight from the source. The build starts with `launch/pipewright.ts` instead.
import { runToExit } from './launch/run-to-exit.js';
import { runCommand } from './run-command.js';

await runToExit(runCommand);
