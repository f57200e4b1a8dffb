import { InvalidArgumentError, Option } from 'commander';
import { BAKE_SETTINGS } from '../project/bake-settings.js';
import type { Setting } from '../project/setting.js';

const flagOf = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

function numberParser({ schema }: Setting, range: string): (text: string) => unknown {
  return (text) => {
    const { error, data } = schema.safeParse(text.trim() === '' ? NaN : Number(text));
    const [issue] = error?.issues ?? [];
    if (issue)
      throw new InvalidArgumentError(issue.code === 'custom' ? `It ${issue.message}.` : `It must be ${range}.`);
    return data;
  };
}

/** The flags of a setting. They have no default of their own, so that an engine's can apply to a bake. */
export function settingFlags(key: string, setting: Setting): Option[] {
  const { control, help } = setting;
  const flag = flagOf(key);
  const helpWithDefault = `${help} (default: ${String(setting.default)})`;
  switch (control.kind) {
    case 'toggle':
      return [new Option(`--${flag}`, help), new Option(`--no-${flag}`).hideHelp()];
    case 'text':
      return [new Option(`--${flag} <name>`, help)];
    case 'choice':
      return [new Option(`--${flag} <choice>`, helpWithDefault).choices(control.choices)];
    case 'number': {
      const range = `a ${control.whole ? 'whole ' : ''}number from ${control.min} to ${control.max}`;
      return [
        new Option(`--${flag} <${control.unit || 'number'}>`, helpWithDefault).argParser(numberParser(setting, range)),
      ];
    }
    default: {
      const option = new Option(`--${flag} <name>`, `${help} Repeat the flag for each.`);
      return [option.argParser((name, earlier: string[] = []) => [...earlier, name])];
    }
  }
}

export function bakeFlagsFor(key: keyof typeof BAKE_SETTINGS): Option[] {
  const setting = BAKE_SETTINGS[key];
  return key === 'placements' ? [new Option('--placements <file>', setting.help)] : settingFlags(key, setting);
}
