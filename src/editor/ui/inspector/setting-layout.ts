import { SETTING_GROUPS } from '../../../project/pipe.js';
import type { Setting } from '../../../project/setting.js';

/** The few settings that decide most of a run's look. They come first, in this order. */
const MAIN_SETTINGS = [
  ...['style', 'kit', 'diameter', 'width', 'height', 'kitTint', 'kitTintBy', 'color', 'slack', 'strands'],
  ...['wear', 'kitWear', 'insulated', 'insulationThickness', 'valveEvery', 'supports'],
];

/** A row that another brings out comes below that one, so that nothing moves under the pointer. */
const SHOWN_AFTER: Partial<Record<string, string>> = {
  preferHeight: 'heightWeight',
  valveType: 'valveChance',
  seed: 'labelStyle',
};

export interface LaidOutSetting {
  name: string;
  setting: Setting;
  /** The group that declares it. */
  group: string;
}

const ALL = Object.entries(SETTING_GROUPS).flatMap(([group, settings]) =>
  Object.entries(settings).map(([name, setting]): LaidOutSetting => ({ name, setting, group })),
);

const indexOf = (wanted: string): number => ALL.findIndex(({ name }) => name === wanted);
const rankOf = ({ name }: LaidOutSetting): number =>
  SHOWN_AFTER[name] ? indexOf(SHOWN_AFTER[name]) + 0.5 : indexOf(name);
const REST = ALL.filter(({ name }) => !MAIN_SETTINGS.includes(name)).sort((a, b) => rankOf(a) - rankOf(b));

/** The groups of the pipe inspector. */
export const PIPE_FORM = [
  { title: 'Main', settings: MAIN_SETTINGS.map((name) => ALL[indexOf(name)]) },
  ...Object.keys(SETTING_GROUPS).map((title) => ({ title, settings: REST.filter(({ group }) => group === title) })),
];
