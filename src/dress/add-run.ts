import { isLadder } from '../project/styles.js';
import type { Dressing } from './piece.js';
import type { Run } from './run.js';
import { addTray } from './tray.js';
import { addTube, type Gaps } from './tube.js';

/** Adds the run itself, in its style. */
export function addRun(dressing: Dressing, run: Run, gaps: Gaps): void {
  if (isLadder(run.pipe)) addTray(dressing, run, gaps);
  else addTube(dressing, run, run.palette.skin, gaps);
}
