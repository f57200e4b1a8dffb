import { bakeablePipes } from '../bake/dressed-pipe.js';
import { builtNameOf, packBuiltProject } from '../game/built-project.js';
import { formatProblem } from '../problems/problem.js';
import { counted } from '../project/counted.js';
import type { BuildFlags } from './build-command.js';
import { buildProject } from './build-projects.js';
import { failureOf, reportFailure } from './failure.js';
import { writeOutputs } from './outputs.js';

export async function writeBuiltProject(
  path: string,
  { output = builtNameOf(path), replace }: BuildFlags,
): Promise<void> {
  try {
    const { project, pipes, problems, inputs } = await buildProject(path);
    bakeablePipes(pipes, problems, { pipes: [], skipFailed: false });
    const bytes = `${JSON.stringify(packBuiltProject(project, pipes, problems))}\n`;
    await writeOutputs([{ path: output, bytes }], { inputs, replace, createFolders: true });
    for (const problem of problems) console.error(formatProblem(problem));
    console.log(`Wrote ${output}: ${counted(pipes.length, 'pipe')}`);
  } catch (error) {
    reportFailure(failureOf(path, error));
  }
}
