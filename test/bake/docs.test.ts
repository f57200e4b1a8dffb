import { readFileSync } from 'node:fs';
import { bakeFlagsFor } from '../../src/cli/setting-flags.js';
import { BAKE_SETTINGS } from '../../src/project/bake-settings.js';

const manual = readFileSync('docs/baking.md', 'utf8').replace(/ +/g, ' ');

test.each(Object.entries(BAKE_SETTINGS))('the manual lists %s as it is declared', (key, setting) => {
  const { control, help, default: value } = setting;
  const { choices, min, max, unit } = control;
  const values = { choice: `\`${choices?.join('`, `')}\``, number: `${min} to ${max} ${unit}`.trim(), words: 'A name', toggle: 'A switch' }; // prettier-ignore
  if (key === 'placements') values.toggle = 'A file';
  const shown = { toggle: value ? 'on' : 'off', words: 'all' }[control.kind] ?? `\`${value}\``;
  expect(manual).toContain(`| \`${bakeFlagsFor(key)[0].long}\` | ${values[control.kind]} | ${shown} | ${help} |`);
});
