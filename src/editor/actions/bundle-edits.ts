import { dequal } from 'dequal';
import { transformPoint } from '../../math/matrix.js';
import { InputError } from '../../project/input-error.js';
import { pipeToWorld, resolvePipe, type PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { mainsOf } from '../../project/branches.js';
import { GRID_SETTINGS } from '../../project/route-settings.js';
import { freeKindOf, searches } from '../run-kinds.js';
import { uniqueName } from './names.js';
import { clearVias } from './pipe-edits.js';
import { toPipeSpace } from '../../plant/ends/end-place.js';

export const bundleNames = ({ pipes }: Project): Set<string> => new Set(pipes.flatMap(({ bundle }) => bundle || []));

export const newBundleName = (project: Project): string => uniqueName('Bundle 1', bundleNames(project));

/** The pipes of a pipe's bundle; with no bundle, itself alone. */
export const bundleOf = ({ pipes }: Project, pipe: PipeSpec): PipeSpec[] =>
  pipe.bundle ? pipes.filter(({ bundle }) => bundle === pipe.bundle) : [pipe];

/** The pipe whose vias and grid steer this one: the first of its bundle that still searches, or else itself. */
export function leaderOf(project: Project, pipe: PipeSpec): PipeSpec {
  const members = bundleOf(project, pipe).filter(searches);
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

/** The settings that a bundle takes from its first pipe, besides the vias. */
const SHARED_SETTINGS = [
  ...Object.keys(GRID_SETTINGS),
  ...['alternative', 'supports', 'supportReach', 'supportTypes'],
] as (keyof PipeSpec)[];

/** Before pipes leave their bundles: the first pipe that stays takes over the vias and settings that steer its bundle. */
export function handOverBundles(project: Project, leaving: ReadonlySet<string>): void {
  for (const name of new Set(project.pipes.flatMap((pipe) => (leaving.has(pipe.name) && pipe.bundle) || []))) {
    const members = project.pipes.filter((pipe) => pipe.bundle === name && freeKindOf(pipe).searches);
    const [first, heir] = [members[0], members.find((member) => !leaving.has(member.name))];
    if (!heir || heir === first) continue;
    for (const key of SHARED_SETTINGS) delete heir[key];
    const [wanted, given] = [first, heir].map((pipe) => resolvePipe(pipe, project.presets));
    // A value may also come from a preset, which the two pipes need not share.
    const keys = SHARED_SETTINGS.filter((key) => first[key] !== undefined || !dequal(wanted[key], given[key]));
    for (const key of keys) Object.assign(heir, { [key]: wanted[key] });
    if (first.via) heir.via = first.via.map((via) => toPipeSpace(heir, transformPoint(pipeToWorld(first), via)));
    else clearVias(heir);
    clearVias(first);
  }
}
