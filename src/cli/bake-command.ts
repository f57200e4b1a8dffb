import type { Command } from 'commander';
import { BAKE_SETTINGS } from '../project/bake-settings.js';
import { bakeFlagsFor } from './setting-flags.js';
import type { BakeFlags } from './bake-projects.js';
import { startPaintWorker, type PaintWorker } from './launch/paint-worker.js';
import { replaceOption } from './outputs.js';
import { threadPainter } from './thread-painter.js';

const HELP_FOOTER = `
A switch that an engine turns on is turned off with --no-, as in --no-lightmap-uvs.
Exits 1 if a pipe has an error and 2 on bad input. Either way that project's old files stay as they were.`;

export function addBakeCommand(program: Command, earlyWorker?: PaintWorker): void {
  const command = program
    .command('bake')
    .description('route and dress the pipes, and write them as one merged mesh')
    .argument('<projects...>', '.json or .pipewright projects')
    .option('-o, --output <path>', 'a .glb or .obj file, or a folder (default: <project>-pipes.glb beside the project)')
    .addOption(replaceOption())
    .option('--json', 'print JSON')
    .addHelpText('after', HELP_FOOTER)
    .action(async (projects: string[], flags: BakeFlags) => {
      // Several projects have a core each already.
      const worker =
        projects.length === 1 && flags.textures !== false ? (earlyWorker ?? startPaintWorker()) : undefined;
      if (!worker) void earlyWorker?.worker.terminate();
      const { bakeProjects } = await import('./bake-projects.js');
      await bakeProjects(projects, flags, worker && threadPainter(worker));
    });
  const keys = Object.keys(BAKE_SETTINGS) as (keyof typeof BAKE_SETTINGS)[];
  for (const option of keys.flatMap(bakeFlagsFor)) command.addOption(option);
}
