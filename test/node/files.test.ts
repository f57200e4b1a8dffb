import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { readInputFile, writeFileAtomically, writeFilesAtomically } from '../../src/node/files.js';
import { openProject } from '../../src/node/load-project.js';
import { folderWith } from './temporary-folder.js';

test('replaces files and leaves nothing else behind', async () => {
  const at = folderWith({ a: 'old and long' });
  await writeFilesAtomically([
    { path: at('a'), bytes: 'new' },
    { path: at('b'), bytes: Uint8Array.of(0, 65, 0).subarray(1, 2) },
    { path: at('c'), bytes: Array.from({ length: 3000 }, (_, i) => Buffer.from(i % 2 ? 'ab' : '')) },
  ]);
  expect(readdirSync(at()).map((name) => readFileSync(at(name), 'utf8'))).toEqual(['new', 'A', 'ab'.repeat(1500)]);
});

test('changes none of the files if one cannot be written', async () => {
  const at = folderWith({ a: 'old' });
  const files = [at('a'), at('gone/b')].map((path) => ({ path, bytes: 'new' }));
  await expect(writeFilesAtomically(files)).rejects.toThrow(`cannot be written: there is no folder ${at('gone')}`);
  await expect(writeFileAtomically(at(), 'new')).rejects.toThrow('this is a folder');
  expect([readdirSync(at()), readFileSync(at('a'), 'utf8')]).toEqual([['a'], 'old']);
});

test('leaves a read-only file alone', async () => {
  const at = folderWith({ a: 'old' });
  chmodSync(at('a'), 0o444);
  await expect(writeFileAtomically(at('a'), 'new')).rejects.toThrow('a: cannot be written: it is read-only');
  expect(readFileSync(at('a'), 'utf8')).toBe('old');
});

(process.platform === 'win32' ? test.skip : test)('keeps the old file when room runs out part way', () => {
  const at = folderWith({ a: 'old' });
  const script = `process.on('SIGXFSZ', () => {});
    import('./src/node/files.ts').then((files) => files.writeFileAtomically(process.argv[1], new Uint8Array(8e6)))`;
  const limited = 'ulimit -f 4000; exec "$0" --import tsx -e "$1" "$2"';
  const { stderr } = spawnSync('sh', ['-c', limited, process.execPath, script, at('a')], { encoding: 'utf8' });
  expect(stderr).toContain('cannot be written: the file is too large for this disk');
  expect([readdirSync(at()), readFileSync(at('a'), 'utf8')]).toEqual([['a'], 'old']);
});

test('says why a file cannot be read', async () => {
  const at = folderWith({ 'huge.obj': '', 'huge.json': '' });
  truncateSync(at('huge.json'), 2 ** 29);
  await expect(openProject(at('huge.json'))).rejects.toThrow('huge.json: is larger than the limit of 256 MiB');
  truncateSync(at('huge.obj'), 2 ** 30 + 1);
  await expect(readInputFile(at('huge.obj'))).rejects.toThrow('huge.obj: is larger than the limit of 1024 MiB');
  await expect(readInputFile(at('gone'))).rejects.toThrow('gone: there is no such file');
  await expect(readInputFile(at())).rejects.toThrow('this is a folder');
});
