import { nearestOnPolyline } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';

export const ENDS = ['start', 'end'] as const;
export type End = (typeof ENDS)[number];

export type BuiltPipes = ReadonlyMap<string, BuiltPipe>;

/** Metres from a centreline within which a tee lies on it. */
const ON_THE_LINE = 0.002;

/** The names of the pipes that a pipe starts or ends on. */
export const mainsOf = (pipe: PipeSpec): string[] => ENDS.flatMap((end) => pipe[`${end}On`] ?? []);

/** Some names, and all that can be reached from them. */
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

/** Where an end lies as it was routed, in the world. */
export const routedEndOf = (built: BuiltPipe | undefined, end: End): Vec3 | undefined =>
  built && !built.route.failure ? built.route.centreline.points.at(end === 'start' ? 0 : -1) : undefined;

/** The pipe that an end's tee lies on. That may be an earlier branch of its main, if the router picked the tee. */
export function carrierOf(built: BuiltPipes, pipe: PipeSpec, end: End): string | undefined {
  const [main, tee] = [pipe[`${end}On`], routedEndOf(built.get(pipe.name), end)];
  if (main === undefined || !tee || pipe[end]) return main;
  const carries = (other: BuiltPipe | undefined): boolean =>
    other !== undefined &&
    ENDS.every((side) =>
      (routedEndOf(other, side) ?? tee).some((value, i) => Math.abs(value - tee[i]) > ON_THE_LINE),
    ) &&
    nearestOnPolyline(other.route.centreline.points, tee).gap < ON_THE_LINE;
  return carries(built.get(main)) ? main : ([...built.values()].find(carries)?.pipe.name ?? main);
}
