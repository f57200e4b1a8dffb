import type { Command } from 'commander';
import type { DressedPipe } from '../bake/dressed-pipe.js';
import { writeFileAtomically } from '../node/files.js';
import { flagsFor } from './bake-flags.js';

interface BomFlags {
  output?: string;
  json?: boolean;
  pipes?: string[];
}

async function printBill(paths: string[], { output, json, pipes: names = [] }: BomFlags): Promise<void> {
  const { billOfMaterials, billToCsv } = await import('../bake/bill-of-materials.js');
  const { choosePipes } = await import('../bake/dressed-pipe.js');
  const { buildProject, protectInputs } = await import('./build-projects.js');
  const { failureOf, reportFailure } = await import('./failure.js');

  const chosen: DressedPipe[][] = [];
  for (const path of paths) {
    try {
      const { pipes, inputs } = await buildProject(path);
      if (output) await protectInputs([output], inputs);
      chosen.push(choosePipes(pipes, names));
    } catch (error) {
      reportFailure(failureOf(path, error));
    }
  }
  if (chosen.length < paths.length) return;
  const rows = billOfMaterials(chosen.flat());
  const text = json ? `${JSON.stringify(rows)}\n` : billToCsv(rows);
  if (output) await writeFileAtomically(output, text);
  else process.stdout.write(text);
}

export function addBomCommand(program: Command): void {
  const [pipes] = flagsFor('pipes');
  pipes.description = 'list only this pipe; repeat the flag for each';
  program
    .command('bom')
    .description('list the lengths and counts of parts by size and service, as CSV')
    .argument('<projects...>', '.json or .pipewright projects, which are added together')
    .option('-o, --output <file>', 'the file to write (default: standard output)')
    .addOption(pipes)
    .option('--json', 'give JSON in place of CSV')
    .action(printBill);
}
