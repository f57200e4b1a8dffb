import { InvalidArgumentError, type Command } from 'commander';
import { GENERATE_SETTINGS, type GenerateSpec } from '../project/generate-settings.js';
import { InputError } from '../project/input-error.js';
import { extensionOf } from '../project/paths.js';
import { settingFlags } from './setting-flags.js';
import { replaceOption, writeOutputs, type Output } from './outputs.js';

interface LevelFlags extends GenerateSpec {
  output: string[];
  reroll?: Record<string, number>;
  replace?: boolean;
  json?: boolean;
}

const FORMATS = ['glb', 'svg', 'json'];

function countRoll(room: string, earlier: Record<string, number> = {}): Record<string, number> {
  if (!/^[1-9]\d*$/.test(room)) throw new InvalidArgumentError("It must be a room's number, as on the floor plan.");
  return { ...earlier, [room]: (earlier[room] ?? 0) + 1 };
}

async function writeLevel({ output, reroll, replace, json, ...settings }: LevelFlags): Promise<void> {
  const unknown = output.find((path) => !FORMATS.includes(extensionOf(path)));
  if (unknown !== undefined) throw new InputError(`${unknown}: the name must end in .glb, .svg or .json`);
  const { generateLevel } = await import('../generate/generate-level.js');

  const generate = { ...settings, rerolls: reroll };
  const level = generateLevel(generate);
  const { rooms, hallways, ports } = level.plan;
  const absent = Object.keys(reroll ?? {}).find((room) => Number(room) > rooms.length);
  if (absent) throw new InputError(`there is no room ${absent} to roll again; this level has ${rooms.length}`);

  const outputAt = async (path: string): Promise<Output> => {
    const format = extensionOf(path);
    if (format === 'glb') return { path, bytes: await (await import('../bake/level-glb.js')).levelToGlb(level) };
    if (format === 'svg') return { path, bytes: (await import('../generate/floor-plan.js')).floorPlan(level) };
    const { derivedProject } = await import('./project-output.js');
    return derivedProject(path, { project: { version: 1, levels: [{ generate }], pipes: [] } }, []);
  };
  const paths = [...new Set(output)];
  await writeOutputs(await Promise.all(paths.map(outputAt)), { replace });
  const summary = `${rooms.length} rooms, ${hallways.length} hallways, ${ports.length} pipe ports`;
  console.log(json ? JSON.stringify(level.plan) : `Wrote ${paths.join(', ')}: ${summary}`);
}

export function addLevelCommand(program: Command): void {
  const command = program
    .command('level')
    .description('generate a furnished indoor level from a seed')
    .requiredOption(
      '-o, --output <file>',
      'a .glb model, an .svg floor plan, or a .json project that holds the settings. Repeat the flag for each.',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(replaceOption())
    .action(writeLevel);
  for (const option of Object.entries(GENERATE_SETTINGS).flatMap(([key, setting]) => settingFlags(key, setting)))
    command.addOption(option);
  command
    .option('--reroll <room>', 'Rolls the room of this number again. Repeat the flag for each roll.', countRoll)
    .option('--json', 'print the rooms, hallways and pipe ports as JSON');
}
