import { GENERATE_SETTINGS } from '../src/project/generate-settings.js';
import * as z from 'zod';
import { kitFileSchema } from '../src/project/kit-file.js';
import { LEVEL_SETTINGS } from '../src/project/level-entry.js';
import { PIPE_SETTINGS, pipeSchema, SETTING_GROUPS } from '../src/project/pipe.js';
import { projectSchema } from '../src/project/project.js';
import type { Control, Settings } from '../src/project/setting.js';
import { STYLE_TABLE } from '../src/project/styles.js';

const code = (value: unknown): string =>
  `\`${typeof value === 'string' && value !== '' ? value : JSON.stringify(value)}\``;
const table = (rows: string[][]): string =>
  rows
    .toSpliced(
      1,
      0,
      rows[0].map(() => '---'),
    )
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

function valuesOf(control: Control): string {
  switch (control.kind) {
    case 'number':
      return `${control.min} to ${control.max} ${control.unit}`.trim();
    case 'choice':
      return control.choices.map(code).join(', ');
    case 'vector':
      return `\`[x, y, z]\` in ${control.unit}`;
    default:
      return {
        toggle: '`true`, `false`',
        text: 'text',
        color: '`#rrggbb`',
        words: 'a list of words',
        direction: '`+x` to `-z`, `any`, or a vector',
        points: 'a list of points',
      }[control.kind];
  }
}

function settingsTable(settings: Settings): string {
  const rows = Object.entries(settings).map(([key, setting]) => {
    const isRequired = key === 'start' || key === 'end';
    return [code(key), isRequired ? '' : code(setting.default), valuesOf(setting.control), setting.help];
  });
  return table([['Setting', 'Default', 'Values', 'Meaning'], ...rows]);
}

function settingsPage(): string {
  const styles = Object.entries(STYLE_TABLE).map(([style, { defaults }]) => [
    code(style),
    Object.entries(defaults)
      .map(([key, value]) => `${code(key)} ${code(value)}`)
      .join(', '),
  ]);
  const others = Object.entries(pipeSchema.shape).flatMap(([key, schema]) => {
    const help = (schema instanceof z.ZodOptional ? (schema.unwrap() as z.ZodType) : schema).description;
    return key in PIPE_SETTINGS || !help ? [] : [[code(key), help]];
  });
  return [
    '# Settings',
    'Made from the schema by `npm run docs`. A pipe takes each setting from itself, then its `preset`, then its style, then the default here. [The project file](project-file.md) says where they go.',
    ...Object.entries(SETTING_GROUPS).flatMap(([group, settings]) => [`## ${group}`, settingsTable(settings)]),
    '## Other keys of a pipe',
    table([['Key', 'Meaning'], ...others]),
    '## Defaults by style',
    table([['Style', 'Differs in'], ...styles.filter(([, differences]) => differences)]),
    '## Levels',
    settingsTable(LEVEL_SETTINGS),
    '## Generated levels',
    settingsTable(GENERATE_SETTINGS),
  ].join('\n\n');
}

/** The files in `docs` that are made from the schema, by name. */
export const referenceFiles = (): Record<string, string> => ({
  'settings.md': `${settingsPage()}\n`,
  'kit.schema.json': `${JSON.stringify(z.toJSONSchema(kitFileSchema, { io: 'input' }), undefined, 1)}\n`,
  'project.schema.json': `${JSON.stringify(z.toJSONSchema(projectSchema, { io: 'input', reused: 'ref' }), undefined, 1)}\n`,
});
