import { transformPoint } from '../../math/matrix.js';
import { add, advance, heading, UP, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { namesOnPipe } from '../../project/end-anchor.js';
import { InputError } from '../../project/input-error.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { releaseAutoLocks } from '../../project/route-locks.js';
import { sectionOf } from '../../project/section.js';
import { hasEnds, searches } from '../run-kinds.js';
import { handOverBundles } from './bundle-edits.js';
import { carrierOf, ENDS, routedEndOf } from './joints.js';
import { mainsOf, reachedFrom, withBranches } from '../../project/branches.js';
import type { BuiltPipes, End } from './joints.js';
import { movePoint } from './pipe-edits.js';

/** Makes an end join a main: at the tee nearest to `pin`, a point of the world, or else where the router likes. */
export function joinEnd(project: Project, pipe: PipeSpec, end: End, main: string, pin?: Vec3): void {
  if (pipe.bundle) throw new InputError(`"${pipe.name}" is in a bundle, so it cannot join another pipe.`);
  if (withBranches(project, [pipe.name]).has(main))
    throw new InputError(`"${pipe.name}" cannot join "${main}": they would join each other in a circle.`);
  pipe[`${end}On`] = main;
  delete pipe[`${end}Dir`];
  if (pin) movePoint(pipe, end, pin);
  else delete pipe[end];
}

/** A little way along a branch from its tee, which is clear of its main and of the branch opposite. */
function besideTee(built: BuiltPipes, branch: BuiltPipe, end: End, main: string): Vec3 {
  const { points } = branch.route.centreline;
  const [tee, next] = end === 'start' ? points : points.toReversed();
  const sections = [branch, built.get(main) ?? branch].map(({ pipe }) => sectionOf(pipe));
  const size = Math.max(...sections.flatMap(({ width, height }) => [width, height]));
  return advance(tee, heading(tee, next), size + branch.pipe.clearance);
}

/** Makes an end a plain point again, near its tee. If that is not known, it goes a metre above another point. */
export function freeEnd(pipe: PipeSpec, end: End, built: BuiltPipes): void {
  const [main, routed] = [pipe[`${end}On`], built.get(pipe.name)];
  delete pipe[`${end}On`];
  if (main === undefined || !hasEnds(pipe)) return;
  if (routed && routedEndOf(routed, end)) return movePoint(pipe, end, besideTee(built, routed, end, main));
  const known = pipe.via?.at(end === 'start' ? 0 : -1) ?? pipe.start ?? pipe.end ?? [0, 0, 0];
  if (!pipe[end]) movePoint(pipe, end, add(transformPoint(pipeToWorld(pipe), known), UP));
}

/** Holds a tee where it lies now. */
export function pinTee(project: Project, pipe: PipeSpec, end: End, built: BuiltPipes): void {
  const tee = routedEndOf(built.get(pipe.name), end);
  if (!tee) throw new InputError(`"${pipe.name}" has no route yet, so it has no tee to pin.`);
  joinEnd(project, pipe, end, carrierOf(built, pipe, end)!, tee);
}

export function renameMains(pipes: readonly PipeSpec[], newNames: ReadonlyMap<string, string>): void {
  const renamed = new Map(
    [...newNames].flatMap(([old, name]) => namesOnPipe(old).map((one, i) => [one, namesOnPipe(name)[i]])),
  );
  for (const pipe of pipes) {
    for (const end of ENDS) {
      const main = pipe[`${end}On`];
      if (main !== undefined && newNames.has(main)) pipe[`${end}On`] = newNames.get(main);
      const held = pipe[`${end}AtPose`] ? undefined : renamed.get(pipe[`${end}At`] ?? '');
      if (held) pipe[`${end}At`] = held;
    }
  }
}

/** The pipes that stay and that a lost main joined, however indirectly. Its branches may join one of those. */
function heirsOf(specs: ReadonlyMap<string, PipeSpec>, main: string, gone: ReadonlySet<string>): string[] {
  const mainsOfLost = (name: string): string[] => (gone.has(name) ? mainsOf(specs.get(name)!) : []);
  return [...reachedFrom([main], mainsOfLost)].filter((name) => specs.has(name) && !gone.has(name));
}

/**
 * Removes pipes with the branches that would be left in mid-air.
 * A branch stays if it can be routed to what its main joined. A padlocked one stays too, and ends where its tee was.
 */
export function removePipes(project: Project, names: ReadonlySet<string>, built: BuiltPipes): void {
  const specs = new Map(project.pipes.map((pipe) => [pipe.name, pipe]));
  const gone = new Set([...names].filter((name) => specs.has(name)));
  const heirOf = (pipe: PipeSpec, main: string): string | undefined =>
    pipe.bundle || !searches(pipe) ? undefined : heirsOf(specs, main, gone).at(0);
  const isStranded = (pipe: PipeSpec): boolean =>
    !gone.has(pipe.name) && !pipe.frozen && mainsOf(pipe).some((main) => gone.has(main) && !heirOf(pipe, main));
  for (let stranded; (stranded = project.pipes.filter(isStranded)).length > 0;) {
    for (const { name } of stranded) gone.add(name);
  }
  handOverBundles(project, gone);
  project.pipes = project.pipes.filter(({ name }) => !gone.has(name));
  for (const pipe of project.pipes) {
    for (const end of ENDS) {
      const main = pipe[`${end}On`];
      if (main === undefined || !gone.has(main)) continue;
      const heir = heirOf(pipe, main);
      if (heir === undefined) freeEnd(pipe, end, built);
      else joinEnd(project, pipe, end, heir);
    }
  }
  releaseAutoLocks(project);
}
