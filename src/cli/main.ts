// Runs a command straight from the source. The build starts with `launch/pipewright.ts` instead.
import { runCommand } from './run-command.js';

await runCommand();
