import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import sirv from 'sirv';

const SOURCES = ['src', 'shaders', 'assets'];

const changedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : 0);

function newestSource(): number {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  return Math.max(...files.map(changedAt));
}

/**
 * The folder that holds a built `editor` and `cli`: `PIPEWRIGHT_DIST` as it is, or else `dist`, which is built if it is
 * older than the sources.
 */
export function builtFolder(): string {
  if (process.env.PIPEWRIGHT_DIST) return resolve(process.env.PIPEWRIGHT_DIST);
  if (changedAt('dist/editor/index.html') < newestSource()) {
    // A file that has not changed must be written too, or it would look stale next time.
    execFileSync('npm', ['run', 'build', '--', '--no-output-compare-before-emit'], { stdio: 'inherit' });
  }
  return resolve('dist');
}

export interface Site {
  url: string;
  close(): void;
}

export const serveEditor = (folder = '/'): Promise<Site> => serveFolder(join(builtFolder(), 'editor'), folder);

/** Serves the files in `root` on a free port of the loopback address, and only under the path `folder`. */
export async function serveFolder(root: string, folder = '/'): Promise<Site> {
  const files = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url!.startsWith(folder)) return void response.writeHead(404).end();
    request.url = request.url!.slice(folder.length - 1);
    files(request, response);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    close: () => server.close().closeAllConnections(),
  };
}
