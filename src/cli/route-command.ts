import type { Command } from 'commander';
import { EXIT_NO_ROUTE } from './exit-codes.js';

export function addRouteCommand(program: Command): void {
  program
    .command('route')
    .description('route every pipe of a project and say how it went; exits 1 if one is not found')
    .argument('<project>', 'a project (.json, .pipewright)')
    .option('--json', "print JSON, with each route's corners in world space")
    .action(async (path: string, options: { json?: boolean }) => {
      const { formatRouteReport, routeProject } = await import('./route.js');
      const report = await routeProject(path);
      console.log(options.json ? JSON.stringify(report) : formatRouteReport(report));
      if (report.pipes.some(({ found }) => !found)) process.exitCode = EXIT_NO_ROUTE;
    });
}
