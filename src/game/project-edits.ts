import { InputError } from '../project/input-error.js';
import { validateProject } from '../project/parse-project.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import type { PipeEdit } from './game-pipe.js';

export const SOURCE = 'Pipeworks';

export type NewPipe = Omit<PipeSpec, 'name'> & { name?: string };

const validated = ({ presets }: Project, spec: PipeSpec): PipeSpec =>
  validateProject({ presets, pipes: [spec] }, SOURCE).pipes[0];

export function specIn({ pipes }: Project, name: string): PipeSpec {
  const spec = pipes.find((pipe) => pipe.name === name);
  if (!spec) throw new InputError(`${SOURCE}: there is no pipe named "${name}"`);
  return spec;
}

/** The project with one more pipe, which gets a name if it has none. */
export function withPipeAdded(project: Project, spec: NewPipe): Project {
  const names = new Set(project.pipes.map(({ name }) => name));
  let number = names.size + 1;
  while (names.has(`pipe ${number}`)) number++;
  const name = spec.name ?? `pipe ${number}`;
  if (names.has(name)) throw new InputError(`${SOURCE}: there is a pipe named "${name}" already`);
  return { ...project, pipes: [...project.pipes, validated(project, { ...spec, name })] };
}

export function withPipeEdited(project: Project, name: string, edit: PipeEdit): Project {
  const old = specIn(project, name);
  const edited = edit(old);
  const fresh = edited ? [validated(project, edited)] : [];
  return { ...project, pipes: project.pipes.flatMap((spec) => (spec === old ? fresh : spec)) };
}
