import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, type Command } from 'commander';

const DEFAULT_PORT = 7473;
const MAX_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a whole number up to ${MAX_PORT}.`);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('open the editor on this machine, to edit a project file in place')
    .argument('[project]', 'a .json or .pipewright project; without one, the editor keeps its work in the browser')
    .option('-p, --port <number>', 'the port to listen on; 0 takes any free one', parsePort, DEFAULT_PORT)
    .action(async (projectPath: string | undefined, { port }: { port: number }) => {
      const { startServer } = await import('../node/serve/server.js');
      // This runs from dist/cli.
      const editorFolder = fileURLToPath(new URL('../editor', import.meta.url));
      const { url } = await startServer({ editorFolder, projectPath, port });
      console.log(`The editor is at ${url}${projectPath ? ` and saves to ${projectPath}` : ''}\nPress Ctrl+C to stop.`);
    });
}
