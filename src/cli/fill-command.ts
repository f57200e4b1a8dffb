import { InvalidArgumentError, type Command } from 'commander';
import { boundsOfPoints, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import { FILL_SETTINGS } from '../project/fill-settings.js';
import { settingFlags } from './setting-flags.js';
import type { FillFlags } from './fill.js';
import { replaceOption } from './outputs.js';

function parseBox(text: string): Bounds {
  const numbers = text.split(',').map((word) => (word.trim() === '' ? NaN : Number(word)));
  if (numbers.length !== 6 || !numbers.every(Number.isFinite))
    throw new InvalidArgumentError('It must be two opposite corners, such as 0,0,0,20,5,12.');
  return boundsOfPoints([numbers.slice(0, 3) as Vec3, numbers.slice(3) as Vec3]);
}

export function addFillCommand(program: Command): void {
  const command = program
    .command('fill')
    .description("add a seeded network of pipes and cables to a project's levels")
    .argument('<project>', 'a project (.json, .pipewright), or a level file to start one from')
    .requiredOption('-o, --output <file>', 'the .json or .pipewright project to write; it may be the same file')
    .addOption(replaceOption())
    .action(async (path: string, flags: FillFlags) => (await import('./fill.js')).fillProject(path, flags));
  for (const option of Object.entries(FILL_SETTINGS).flatMap(([key, setting]) => settingFlags(key, setting)))
    command.addOption(option);
  command
    .option('--box <x,y,z,x,y,z>', 'fill only between these two corners, in metres', parseBox)
    .option('--level <name>', 'fill only the level with this name, file or number, counted from 1')
    .option(
      '--redo [name]',
      'make a fill of the project again, keeping the pipes that were edited; add --seed to re-roll it',
    )
    .option('--json', 'print the names of the added pipes as JSON');
}
