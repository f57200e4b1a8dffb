import { realpath } from 'node:fs/promises';
import { readFileIfThere, writeFileAtomically } from '../node/files.js';
import { draco, folderSource } from '../node/load-project.js';
import { importPaths } from '../paths/import-paths.js';
import { PATH_LIMITS, type ImportOptions } from '../paths/path-data.js';
import { counted } from '../project/counted.js';
import { InputError } from '../project/input-error.js';
import { formatProject, parseProject } from '../project/parse-project.js';
import { extensionOf } from '../project/paths.js';
import type { Project } from '../project/project.js';

export interface ImportFlags extends ImportOptions {
  output?: string;
  add?: boolean;
  replace?: boolean;
  json?: boolean;
}

/** The project that the pipes are to join, if there is one. */
async function projectAt(output: string, files: string[], { add, replace }: ImportFlags): Promise<Project | undefined> {
  if (extensionOf(output) !== 'json') throw new InputError(`${output}: the name must end in .json`);
  const [target, ...inputs] = await Promise.all(
    [output, ...files].map((path) => realpath(path).catch(() => undefined)),
  );
  if (target && inputs.includes(target)) throw new InputError(`${output} is being imported. Choose another output.`);
  const bytes = await readFileIfThere(output);
  if (!bytes || bytes.length === 0 || replace) return undefined;
  if (add) return parseProject(bytes, output);
  throw new InputError(`${output} exists. Give --add to add the pipes to it, or --replace to write over it.`);
}

export async function importToProject(files: string[], flags: ImportFlags): Promise<void> {
  const { output } = flags;
  if (output === undefined && (flags.add || flags.replace)) {
    throw new InputError(`--${flags.add ? 'add' : 'replace'} needs a project; name it with -o`);
  }
  const existing = output === undefined ? undefined : await projectAt(output, files, flags);
  const { project, added, junctions, notes } = await importPaths(
    files,
    folderSource('.', PATH_LIMITS.bytes),
    { ...flags, draco },
    existing,
  );
  const text = formatProject(project);
  if (output !== undefined) await writeFileAtomically(output, text);
  for (const note of notes) console.error(`note: ${note}`);
  if (output === undefined) process.stdout.write(text);
  else if (flags.json)
    console.log(JSON.stringify({ project: output, added, junctions, origin: project.origin, notes }));
  else
    console.log(
      `${existing ? 'Added to' : 'Wrote'} ${output}: ${counted(added, 'pipe')}, ${counted(junctions, 'junction')}`,
    );
}
