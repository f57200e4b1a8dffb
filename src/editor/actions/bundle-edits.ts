import { InputError } from '../../project/input-error.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { mainsOf } from '../../project/branches.js';
import { uniqueName } from './names.js';
import { isFixed } from './pipe-edits.js';

export const bundleNames = ({ pipes }: Project): Set<string> => new Set(pipes.flatMap(({ bundle }) => bundle || []));

export const newBundleName = (project: Project): string => uniqueName('Bundle 1', bundleNames(project));

/** The pipes of a pipe's bundle; with no bundle, itself alone. */
export const bundleOf = ({ pipes }: Project, pipe: PipeSpec): PipeSpec[] =>
  pipe.bundle ? pipes.filter(({ bundle }) => bundle === pipe.bundle) : [pipe];

/** The pipe whose vias and grid steer this one: the first of its bundle that still searches, or else itself. */
export function leaderOf(project: Project, pipe: PipeSpec): PipeSpec {
  const members = bundleOf(project, pipe).filter((member) => !member.path && !isFixed(member));
  return members.includes(pipe) ? members[0] : pipe;
}

export function checkBundled(pipe: PipeSpec): void {
  if (pipe.bundle && mainsOf(pipe).length > 0)
    throw new InputError(`"${pipe.name}" joins another pipe, so it cannot be in a bundle.`);
}

/** Puts pipes in the bundle that one of them is in already, or else in a new one. */
export function bundlePipes(project: Project, pipes: readonly PipeSpec[]): void {
  const name = pipes.find(({ bundle }) => bundle)?.bundle ?? newBundleName(project);
  for (const pipe of pipes) {
    pipe.bundle = name;
    checkBundled(pipe);
  }
}
