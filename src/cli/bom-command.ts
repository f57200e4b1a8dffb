import type { Command } from 'commander';
import type { DressedPipe } from '../bake/dressed-pipe.js';
import { bakeFlagsFor } from './setting-flags.js';
import { replaceOption, writeOutputs } from './outputs.js';

interface BomFlags {
  output?: string;
  replace?: boolean;
  json?: boolean;
  pipes?: string[];
}

async function printBill(paths: string[], { output, replace, json, pipes: names = [] }: BomFlags): Promise<void> {
  const { billOfMaterials, billToCsv } = await import('../bake/bill-of-materials.js');
  const { choosePipes } = await import('../bake/dressed-pipe.js');
  const { buildProject } = await import('./build-projects.js');
  const { failureOf, reportFailure } = await import('./failure.js');

  const chosen: DressedPipe[][] = [];
  const inputs: string[] = [];
  for (const path of paths) {
    try {
      const built = await buildProject(path);
      inputs.push(...built.inputs);
      chosen.push(choosePipes(built.pipes, names));
    } catch (error) {
      reportFailure(failureOf(path, error));
    }
  }
  if (chosen.length < paths.length) return;
  const rows = billOfMaterials(chosen.flat());
  const text = json ? `${JSON.stringify(rows)}\n` : billToCsv(rows);
  if (output) await writeOutputs([{ path: output, bytes: text }], { inputs, replace });
  else process.stdout.write(text);
}

export function addBomCommand(program: Command): void {
  const [pipes] = bakeFlagsFor('pipes');
  pipes.description = 'list only this pipe; repeat the flag for each';
  program
    .command('bom')
    .description('list the lengths and counts of parts by size and service, as CSV')
    .argument('<projects...>', '.json or .pipewright projects, which are added together')
    .option('-o, --output <file>', 'the file to write (default: standard output)')
    .addOption(replaceOption())
    .addOption(pipes)
    .option('--json', 'give JSON in place of CSV')
    .action(printBill);
}
