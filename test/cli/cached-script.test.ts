import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const RUN = `
import { CachedScript } from './src/cli/launch/cached-script.ts';
const script = new CachedScript(process.argv[1]);
console.log(script.run(), script.isFromCache);
script.saveCache();`;

let folder: string;
let path: string;

/** Each run has a process of its own, because V8 remembers what it has compiled. */
const run = (...flags: string[]) =>
  spawnSync(process.execPath, [...flags, '--import', 'tsx', '--input-type=module', '--eval', RUN, path], {
    encoding: 'utf8',
  }).stdout.trim();

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
  path = join(folder, 'script.js');
  writeFileSync(path, "module.exports = require('node:path').basename(__filename); // a last line");
  expect(run()).toBe('script.js false');
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a script starts from the bytecode that was saved', () => {
  expect(run()).toBe('script.js true');
});

test('it is compiled as usual under other flags', () => {
  expect(run('--max-old-space-size=900')).toBe('script.js false');
});

test('it is compiled as usual when the saved file is cut short', () => {
  const cache = readdirSync(folder).find((name) => name.endsWith('.cache'))!;
  truncateSync(join(folder, cache), 100);
  expect(run()).toBe('script.js false');
});
