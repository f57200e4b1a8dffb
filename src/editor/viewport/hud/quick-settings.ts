import { PIPE_SETTINGS, resolvePipe, type PipeSettings, type PipeSpec } from '../../../project/pipe.js';
import { applyPreset, BUILT_IN_PRESETS } from '../../../project/presets.js';
import type { Project } from '../../../project/project.js';
import type { Setting } from '../../../project/setting.js';
import { inWords } from '../../actions/names.js';

const SETTING_KEYS = [
  'style',
  'diameter',
  'width',
  'height',
  'slack',
  'strands',
  'service',
  'wear',
  'elbowType',
  'valveType',
  'valveEvery',
  'supports',
  'bendCost',
  'preferHeight',
  'heightWeight',
  'flangeEvery',
  'expansionLoopEvery',
  'weldEvery',
  'slope',
  'labelEvery',
  'labelStyle',
  'diagonals',
  'hazardStripes',
] as const satisfies (keyof PipeSettings)[];

/** The rows of the quick settings. */
export const QUICK_KEYS = ['preset', ...SETTING_KEYS] as const;
export type QuickKey = (typeof QUICK_KEYS)[number];

const presetNames = ({ presets }: Project): string[] => [
  ...new Set([BUILT_IN_PRESETS, presets ?? {}].flatMap(Object.keys)),
];

/** The item that lies `steps` further along a list, wrapping round at its end. */
const stepThrough = <Item>(items: readonly Item[], from: Item, steps: number): Item =>
  items.at((items.indexOf(from) + steps) % items.length)!;

/** A setting's value as the panel shows it. */
export function describeValue(project: Project, pipe: PipeSpec, key: QuickKey): string {
  if (key === 'preset') return inWords(pipe.preset ?? 'none');
  const [value, { control }] = [resolvePipe(pipe, project.presets)[key], PIPE_SETTINGS[key]];
  if (typeof value === 'boolean') return value ? 'On' : 'Off';
  return control.kind === 'number' ? `${value} ${control.unit}`.trim() : inWords(String(value));
}

function wearPreset(project: Project, pipe: PipeSpec, name: string | undefined): PipeSpec {
  return (project.pipes[project.pipes.indexOf(pipe)] = applyPreset(pipe, name ?? {}));
}

/** Steps a setting through its choices, or by its increment within its range. */
export function stepSetting(project: Project, pipe: PipeSpec, key: QuickKey, steps: number): void {
  if (key === 'preset')
    return void wearPreset(project, pipe, stepThrough([undefined, ...presetNames(project)], pipe.preset, steps));
  const [value, { control, schema }]: [unknown, Setting] = [
    resolvePipe(pipe, project.presets)[key],
    PIPE_SETTINGS[key],
  ];
  let next = stepThrough(control.kind === 'choice' ? control.choices : [false, true], value, steps);
  if (control.kind === 'number') {
    const stepped = Number(((Math.round((value as number) / control.step) + steps) * control.step).toFixed(6));
    next =
      value === 0 && steps > 0 && control.first ? control.first : Math.min(control.max, Math.max(control.min, stepped));
  }
  if (schema.safeParse(next).success) Object.assign(pipe, { [key]: next });
}

/** Values that look well together. A setting that is not here, and has choices, takes any of them. */
const MIX: Partial<Record<QuickKey, readonly unknown[]>> = {
  wear: [0, 0.15, 0.35, 0.7],
  valveEvery: [0, 5, 8, 12],
  supports: ['auto'],
  bendCost: [1, 2, 4],
  flangeEvery: [2, 3, 5],
  weldEvery: [0, 1.5],
  labelEvery: [4, 6, 9],
  diagonals: [false, true],
  hazardStripes: [false, true],
};

/** Gives a pipe a preset and a mix of fittings. `random` gives numbers from 0 up to 1. */
export function randomize(project: Project, before: PipeSpec, random: () => number): void {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const pipe = wearPreset(project, before, pick(presetNames(project).filter((name) => name !== before.preset)));
  for (const key of SETTING_KEYS) {
    const { control } = PIPE_SETTINGS[key];
    const values = MIX[key] ?? (control.kind === 'choice' && key !== 'style' ? control.choices : undefined);
    if (values) Object.assign(pipe, { [key]: pick(values) });
  }
  pipe.seed = Math.floor(random() * 1e6);
}
