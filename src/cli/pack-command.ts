import type { Command } from 'commander';
import { writeFileAtomically } from '../node/files.js';
import { InputError } from '../project/input-error.js';
import { ARCHIVE_EXTENSION, isArchivePath } from '../project/paths.js';

async function pack(projectPath: string, { output }: { output: string }): Promise<void> {
  if (!isArchivePath(output)) throw new InputError(`${output}: the name must end in .${ARCHIVE_EXTENSION}`);
  const { gatherProject, writeProjectArchive } = await import('../level/project-archive.js');
  const { openProject, readModels } = await import('../node/load-project.js');

  const { project, source } = await openProject(projectPath);
  const models = await readModels(project, source, { materials: true });
  for (const warning of [...models.values()].flatMap(({ warnings }) => warnings)) console.error(`warning: ${warning}`);
  const archive = await gatherProject(project, models, source);
  await writeFileAtomically(output, writeProjectArchive(archive));
  console.log(`Wrote ${output}: ${['the project', ...archive.files.keys()].join(', ')}`);
}

export function addPackCommand(program: Command): void {
  program
    .command('pack')
    .description('save a project with its levels and their textures as one file')
    .argument('<project>', 'a .json or .pipewright project')
    .requiredOption('-o, --output <file>', 'the .pipewright file to write')
    .action(pack);
}
