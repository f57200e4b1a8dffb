import { findPreset, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { kindOf, type RunKind } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import type { IconName } from './ui/icons.js';

/** The points that shape a run, which are its handles. */
interface PointRules {
  /** `via` points lie between a start and an end. `path` points are the run's own corners, ends included. */
  list: 'via' | 'path';
  /** The inspector's settings that mean nothing for this kind. */
  absentSettings: string[];
}

/** What the editor shows and allows for one kind of run. */
interface Abilities {
  status: string;
  icon: IconName;
  /** Whether its way is found for it, so that it can be locked. */
  searches: boolean;
  /** Missing where the centreline is a saved one, which no longer follows the pipe's points. */
  points?: PointRules;
  /** What a saved run refuses: changes to its route alone, or to everything. `remedy` begins a sentence. */
  refuses?: { edits: 'route' | 'all'; remedy: string; state: (name: string) => string };
}

export const RUN_KINDS: Record<RunKind, Abilities> = {
  routed: {
    status: 'Routed',
    icon: 'routed',
    searches: true,
    points: { list: 'via', absentSettings: ['path', 'closed'] },
  },
  hanging: {
    status: 'Hanging',
    icon: 'cable',
    searches: true,
    points: { list: 'via', absentSettings: ['path', 'closed'] },
  },
  path: {
    status: 'Fixed path',
    icon: 'pin',
    searches: false,
    points: { list: 'path', absentSettings: ['start', 'end', 'startDir', 'endDir', 'via', 'alternative'] },
  },
  locked: {
    status: 'Route locked',
    icon: 'pin',
    searches: false,
    refuses: { edits: 'route', remedy: 'Unlock it', state: (name) => `The route of ${name} is locked` },
  },
  baked: {
    status: 'Baked in place',
    icon: 'baked',
    searches: false,
    refuses: { edits: 'all', remedy: 'Unbake it', state: (name) => `${name} is baked in place` },
  },
};

export const abilitiesOf = (pipe: PipeSpec): Abilities => RUN_KINDS[kindOf(pipe)];
export const searches = (pipe: PipeSpec): boolean => abilitiesOf(pipe).searches;
export const isBaked = (pipe: PipeSpec): boolean => kindOf(pipe) === 'baked';
export const isFixed = (pipe: PipeSpec): boolean => !abilitiesOf(pipe).points;

/** Whether it is a cable, a hose or a chain. Its style may come from a preset of the project. */
export function hangs({ style, preset }: Pick<PipeSpec, 'style' | 'preset'>, { presets }: Project): boolean {
  style ??= preset === undefined ? undefined : findPreset(preset, presets)?.style;
  return style !== undefined && isFlexible({ style });
}

/** Whether the router finds its way, so that it has alternatives and can be bundled. */
export const isRouted = (pipe: PipeSpec, project: Project): boolean => searches(pipe) && !hangs(pipe, project);

/** The kind that a pipe goes back to when it is unlocked and unbaked. */
export const freeKindOf = (pipe: PipeSpec): Abilities =>
  abilitiesOf(isFixed(pipe) ? { ...pipe, locked: undefined, baked: undefined } : pipe);
export const pointRulesOf = (pipe: PipeSpec): PointRules => freeKindOf(pipe).points!;
export const hasEnds = (pipe: PipeSpec): boolean => pointRulesOf(pipe).list === 'via';

/** Why a pipe's route, or the rest of it, cannot be edited. `purpose` ends the sentence, as in "add a via". */
export function refusalOf(pipe: PipeSpec, part: 'route' | 'rest', purpose: string): string | undefined {
  const { refuses } = abilitiesOf(pipe);
  const applies = refuses && (part === 'route' || refuses.edits === 'all');
  return applies ? `${refuses.state(pipe.name)}. ${refuses.remedy} to ${purpose}.` : undefined;
}
