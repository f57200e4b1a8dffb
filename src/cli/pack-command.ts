import type { Command } from 'commander';
import { InputError } from '../project/input-error.js';
import { ARCHIVE_EXTENSION, isArchivePath } from '../project/paths.js';
import { isAmong, replaceOption, writeOutputs } from './outputs.js';

async function pack(projectPath: string, { output, replace }: { output: string; replace?: boolean }): Promise<void> {
  if (!isArchivePath(output)) throw new InputError(`${output}: the name must end in .${ARCHIVE_EXTENSION}`);
  const { gatherProject } = await import('../level/project-archive.js');
  const { openProject, readModels } = await import('../node/load-project.js');
  const { derivedProject, updatedProject } = await import('./project-output.js');

  const { project, source } = await openProject(projectPath);
  const models = await readModels(project, source, { materials: true });
  for (const warning of [...models.values()].flatMap(({ warnings }) => warnings)) console.error(`warning: ${warning}`);
  const archive = await gatherProject(project, models, source);
  const isInPlace = await isAmong(output, [projectPath]);
  await writeOutputs([isInPlace ? updatedProject(output, archive) : derivedProject(output, archive, [projectPath])], {
    replace,
  });
  console.log(`Wrote ${output}: ${['the project', ...archive.files.keys()].join(', ')}`);
}

export function addPackCommand(program: Command): void {
  program
    .command('pack')
    .description('save a project with its levels and their textures as one file')
    .argument('<project>', 'a .json or .pipewright project')
    .requiredOption('-o, --output <file>', 'the .pipewright file to write')
    .addOption(replaceOption())
    .action(pack);
}
