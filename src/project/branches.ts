import type { PipeSpec } from './pipe.js';
import type { Project } from './project.js';

/** The names of the pipes that a pipe starts or ends on. */
export const mainsOf = (pipe: PipeSpec): string[] => [pipe.startOn, pipe.endOn].flatMap((name) => name ?? []);

/** The given names and all names that can be reached from them. */
export function reachedFrom(names: Iterable<string>, nextTo: (name: string) => Iterable<string>): Set<string> {
  const reached = new Set(names);
  for (const name of reached) for (const next of nextTo(name)) reached.add(next);
  return reached;
}

/** Some pipes and all that branch from them, however indirectly. None of those pipes may join any of these. */
export function withBranches({ pipes }: Project, names: Iterable<string>): Set<string> {
  const branches = new Map<string, string[]>();
  for (const pipe of pipes) {
    for (const main of mainsOf(pipe)) {
      if (!branches.has(main)) branches.set(main, []);
      branches.get(main)!.push(pipe.name);
    }
  }
  return reachedFrom(names, (name) => branches.get(name) ?? []);
}

/** Some pipes with the rest of their bundles, and with all that branches from any of those. */
export function withFollowers(project: Project, pipes: readonly PipeSpec[]): Set<string> {
  const bundles = new Set(pipes.flatMap(({ bundle }) => bundle || []));
  const mates = project.pipes.filter(({ bundle = '' }) => bundles.has(bundle));
  return withBranches(
    project,
    [...pipes, ...mates].map(({ name }) => name),
  );
}
