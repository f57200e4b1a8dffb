import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

type Content = string | Uint8Array;

const made: string[] = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

function writeAt(path: string, content: Content): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Makes a folder of files, which is deleted when the tests end. Returns a function from a path in it to the whole path. */
export function folderWith(files: Record<string, Content>): (path?: string) => string {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
  made.push(folder);
  for (const [path, content] of Object.entries(files)) writeAt(join(folder, path), content);
  return (path = '') => join(folder, path);
}

/** Makes an empty folder. Returns a function that writes a file in it and gives the file's whole path. */
export function fileWriter(): (path: string, content: Content) => string {
  const at = folderWith({});
  return (path, content) => writeAt(at(path), content);
}
