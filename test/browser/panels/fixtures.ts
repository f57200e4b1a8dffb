import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A folder for one test file's fixtures, which goes when its tests end. Returns the way to write a file there. */
export function fixtures(): (path: string, content: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (path, content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    return join(folder, path);
  };
}
