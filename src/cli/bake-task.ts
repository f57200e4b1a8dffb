import { parse } from 'node:path';
import type { BakeResult, FileInParts } from '../bake/bake-job.js';
import { bakeInParts, type PartsControls } from '../bake/bake.js';
import { EXPORTERS } from '../bake/exporters/index.js';
import { likelySheets } from '../bake/likely-sheets.js';
import { NODE_PAINTER } from '../node/band-painter.js';
import type { Problem } from '../problems/problem.js';
import { resolveBakeOptions, type BakeOptions } from '../project/bake-settings.js';
import { refuseHugeBake } from './bake-size.js';
import { buildProject } from './build-projects.js';
import { failureOf, type Failure } from './failure.js';
import { optimiseLess } from './tune-v8.js';

export interface BakeTask {
  project: string;
  /** The path of the bake's first file. */
  target: string;
  options: Partial<BakeOptions>;
}

/** A bake that is not yet on disk, the paths of the files that it was made from, and its project's problems. */
export type Baked = BakeResult<FileInParts> & { inputs: string[]; problems: Problem[] };

/** Bakes one project in memory. It is also what a pool's process runs, so a failure is returned as plain data. */
export default async function runBakeTask(
  task: BakeTask,
  { painter = NODE_PAINTER, ...controls }: PartsControls = {},
): Promise<Baked | Failure> {
  const { project, target, options } = task;
  optimiseLess();
  try {
    // Side files must not replace a level's own materials and pictures, so those are read too.
    const { hasSideFiles: materials, maps } = EXPORTERS[options.format ?? 'glb'];
    const { inputs, ...built } = await buildProject(project, { materials }, (loaded, havok) => {
      refuseHugeBake(loaded, havok, options);
      painter.paintAhead?.(likelySheets(loaded.project, resolveBakeOptions(options)), maps);
    });
    const job = { name: parse(project).name, fileName: parse(target).name, ...built, options };
    return { ...(await bakeInParts(job, { painter, ...controls })), inputs, problems: built.problems };
  } catch (error) {
    return failureOf(project, error);
  }
}
