import { Option, type Command } from 'commander';
import { COORDINATE_UNITS, DIAMETER_UNITS } from '../paths/units.js';
import type { ImportFlags } from './import.js';
import { replaceOption } from './outputs.js';

const HELP_FOOTER = `
What the options leave out comes from the files. What had to be assumed is said on standard error.
A project that holds other work is left as it is, unless --add or --replace is given.`;

export function addImportCommand(program: Command): void {
  const choice = (flags: string, help: string, choices: readonly string[]): Option =>
    new Option(flags, help).choices(choices);
  program
    .command('import')
    .description('make a project of path pipes from polylines, tables, map data or the edges of a mesh')
    .argument('<data...>', '.csv, .tsv, .json, .geojson, .obj, .gltf or .glb files')
    .option('-o, --output <project>', 'the .json project to write (default: standard output)')
    .addOption(new Option('--add', 'add the pipes to the project, if it exists').conflicts('replace'))
    .addOption(replaceOption())
    .addOption(choice('--units <unit>', 'of the coordinates (default: as the file says, else m)', COORDINATE_UNITS))
    .addOption(choice('--diameter-units <unit>', 'of sizes that do not carry their own', DIAMETER_UNITS))
    .addOption(choice('--up <axis>', 'the axis that points up (default: z on a map or plan, else y)', ['y', 'z']))
    .addOption(choice('--decimal <mark>', 'the decimal mark of a number such as 1,250', ['point', 'comma']))
    .option('--preset <name>', 'dress the pipes, with its fittings, labels and supports (default: bare pipes)')
    .option('--json', 'print the counts and notes as JSON')
    .addHelpText('after', HELP_FOOTER)
    .action(async (files: string[], flags: ImportFlags) => {
      const { importToProject } = await import('./import.js');
      await importToProject(files, flags);
    });
}
