import { mainsOf, reachedFrom, withBranches } from './branches.js';
import type { PipeSpec } from './pipe.js';
import type { Project } from './project.js';

export function unlockRoute(pipe: PipeSpec): void {
  delete pipe.locked;
  delete pipe.autoLocked;
}

/** The pipes that one may rest on: its bundle, its mains, and their branches where the router picks the tee. */
function possibleSupporters(project: Project, pipe: PipeSpec): string[] {
  const mates = pipe.bundle ? project.pipes.filter(({ bundle }) => bundle === pipe.bundle) : [];
  const unpinned = (['start', 'end'] as const).flatMap((end) => (pipe[end] ? [] : (pipe[`${end}On`] ?? [])));
  const carriers = unpinned.length > 0 ? withBranches(project, unpinned) : [];
  return [...mates.map(({ name }) => name), ...mainsOf(pipe), ...carriers];
}

/** Unlocks the pipes that were locked only to hold a locked or baked pipe, once no such pipe needs them. */
export function releaseAutoLocks(project: Project): void {
  const held = project.pipes.filter(({ autoLocked }) => autoLocked);
  if (held.length === 0) return;
  const fixed = project.pipes.filter(({ locked, baked, autoLocked }) => baked ?? (locked && !autoLocked));
  const pipes = new Map([...held, ...fixed].map((pipe) => [pipe.name, pipe]));
  const needed = reachedFrom(
    fixed.map(({ name }) => name),
    (name) => (pipes.has(name) ? possibleSupporters(project, pipes.get(name)!) : []),
  );
  held.filter(({ name }) => !needed.has(name)).forEach(unlockRoute);
}
