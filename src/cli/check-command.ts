import type { Command } from 'commander';
import { formatProblem, isError } from '../problems/problem.js';
import { counted } from '../project/counted.js';
import { EXIT_NO_ROUTE } from './exit-codes.js';

async function check(path: string, { json }: { json?: boolean }): Promise<void> {
  const { buildProject } = await import('./build-projects.js');
  const { problems } = await buildProject(path);
  const errors = problems.filter(isError).length;
  const total = `${counted(errors, 'error')}, ${counted(problems.length - errors, 'warning')}`;
  const lines = problems.length > 0 ? [...problems.map(formatProblem), total] : ['No problems.'];
  console.log(json ? JSON.stringify({ problems }) : lines.join('\n'));
  if (errors > 0) process.exitCode = EXIT_NO_ROUTE;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('list the problems of a project; exits 1 if one is an error')
    .argument('<project>', 'a project (.json, .pipewright)')
    .option('--json', 'print JSON')
    .action(check);
}
