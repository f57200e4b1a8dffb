import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { builtFolder } from '../browser/support/site.js';
import { compressedTriangle } from '../level/compressed.js';
import { triangleGltf } from '../level/fixtures.js';

const cli = join(builtFolder(), 'cli');
const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
const node = (...words: string[]) => execFileSync(process.execPath, words, { cwd: folder, encoding: 'utf8' });
const run = (...words: string[]) => node(join(cli, 'pipewright.js'), ...words);

afterAll(() => rmSync(folder, { recursive: true }));

test('V8 accepts the code that the build saved', () => {
  const check = `
    import { CachedScript } from './src/cli/launch/cached-script.ts';
    import { CachedWasm } from './src/cli/launch/cached-wasm.ts';
    import { CAN_CALL_V8 } from './src/cli/launch/call-v8.ts';
    import { readHavokWasm } from './src/node/havok.ts';
    const havok = new CachedWasm(process.argv[1] + '/havok', readHavokWasm()).load();
    console.log(new CachedScript(process.argv[1] + '/commands.js').isFromCache, !!havok === CAN_CALL_V8);`;
  const words = ['--import', 'tsx', '--input-type=module', '--eval', check, cli];
  expect(execFileSync(process.execPath, words, { encoding: 'utf8' })).toBe('true true\n');
});

test.each([
  ['plain.glb', () => triangleGltf().glb()],
  ['embedded.gltf', () => triangleGltf().text()],
  ['draco.glb', () => compressedTriangle(KHRDracoMeshCompression)],
  ['meshopt.glb', () => compressedTriangle(EXTMeshoptCompression)],
])("reads %s with what is left of Babylon's loader", async (name, content) => {
  writeFileSync(join(folder, name), await content());
  expect(JSON.parse(run('inspect', name, '--json'))).toMatchObject({ triangles: 1, area: expect.closeTo(0.5) });
});

test('a pool of processes bakes the same bytes as one, which alone starts from the saved patterns', () => {
  expect(readdirSync(cli)).toContainEqual(expect.stringContaining('.patterns.'));
  for (const name of ['a.json', 'b.json']) cpSync('assets/demos/four-blocks.json', join(folder, name));
  run('bake', 'a.json', '-o', 'alone/');
  run('bake', 'a.json', 'b.json', '-o', 'pooled/');
  const [alone, pooled] = ['alone', 'pooled'].map((output) => readFileSync(join(folder, output, 'a-pipes.glb')));
  expect(pooled.equals(alone)).toBe(true);
});
