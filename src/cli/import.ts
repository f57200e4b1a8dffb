import { readFileIfThere } from '../node/files.js';
import { draco, folderSource } from '../node/load-project.js';
import { importPaths } from '../paths/import-paths.js';
import { PATH_LIMITS, type ImportOptions } from '../paths/path-data.js';
import { counted } from '../project/counted.js';
import { InputError } from '../project/input-error.js';
import { formatProject, parseProject } from '../project/parse-project.js';
import { extensionOf } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isAmong, writeOutputs } from './outputs.js';
import { derivedProject, updatedProject } from './project-output.js';

export interface ImportFlags extends ImportOptions {
  output?: string;
  add?: boolean;
  replace?: boolean;
  json?: boolean;
}

/** The project that the pipes are to join, if there is one. */
async function projectAt(output: string, files: string[], { add }: ImportFlags): Promise<Project | undefined> {
  if (extensionOf(output) !== 'json') throw new InputError(`${output}: the name must end in .json`);
  if (await isAmong(output, files)) throw new InputError(`${output} is being imported. Choose another output.`);
  const bytes = add ? await readFileIfThere(output) : undefined;
  return bytes?.length ? parseProject(bytes, output) : undefined;
}

export async function importToProject(files: string[], flags: ImportFlags): Promise<void> {
  const { output } = flags;
  if (output === undefined && (flags.add || flags.replace)) {
    throw new InputError(`--${flags.add ? 'add' : 'replace'} needs a project; name it with -o`);
  }
  const existing = output === undefined ? undefined : await projectAt(output, files, flags);
  const { project, added, updated, junctions, notes } = await importPaths(
    files,
    folderSource('.', PATH_LIMITS.bytes),
    { ...flags, draco },
    existing,
  );
  if (output !== undefined) {
    const file = existing ? updatedProject(output, { project }) : derivedProject(output, { project }, files);
    const advice = 'Give --add to add the pipes to it, or --replace to write over it.';
    await writeOutputs([file], { replace: flags.replace, advice });
  }
  for (const note of notes) console.error(`note: ${note}`);
  if (output === undefined) process.stdout.write(formatProject(project));
  else if (flags.json)
    console.log(JSON.stringify({ project: output, added, updated, junctions, origin: project.origin, notes }));
  else
    console.log(
      `${existing ? 'Added to' : 'Wrote'} ${output}: ${counted(added, 'pipe')}, ${counted(junctions, 'junction')}`,
    );
}
