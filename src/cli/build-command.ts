import type { Command } from 'commander';
import { replaceOption } from './outputs.js';

export interface BuildFlags {
  output?: string;
  replace?: boolean;
}

export function addBuildCommand(program: Command): void {
  program
    .command('build')
    .description('save a project with its routes and pieces, for a Babylon.js game to load with no routing')
    .argument('<project>', 'a .json or .pipewright project')
    .option('-o, --output <file>', 'the file to write (default: <project>.built.json beside the project)')
    .addOption(replaceOption())
    .addHelpText(
      'after',
      '\nExits 1 if a pipe has an error and 2 on bad input. Either way the old file stays as it was.',
    )
    .action(async (path: string, flags: BuildFlags) => (await import('./build.js')).writeBuiltProject(path, flags));
}
