import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CAN_CALL_V8 } from '../../src/cli/launch/call-v8.js';

/** Each program prints what its source gives, and whether it started from saved code. */
const SCRIPT = {
  source: (digit: number) => `module.exports = require('node:fs').existsSync(__filename) && ${digit}; // no line end`,
  program: `
    import { CachedScript } from './src/cli/launch/cached-script.ts';
    const script = new CachedScript(process.argv[1]);
    console.log(script.run(), script.isFromCache);
    script.save();`,
};
const WASM = {
  // A module whose one function, f, returns the digit.
  source: (digit: number) =>
    Buffer.from(`0061736d010000000105016000017f03020100070501016600000a06010400410${digit}0b`, 'hex'),
  program: `
    import { readFileSync } from 'node:fs';
    import { CachedWasm } from './src/cli/launch/cached-wasm.ts';
    const wasm = new CachedWasm(process.argv[1], readFileSync(process.argv[1]));
    const saved = wasm.load();
    const print = async () =>
      console.log(new WebAssembly.Instance(saved ?? (await WebAssembly.compile(wasm.bytes))).exports.f(), !!saved);
    await (saved ? print() : wasm.saveWhatRuns(print));`,
};

describe.each(Object.entries({ 'a script': SCRIPT, ...(CAN_CALL_V8 && { WebAssembly: WASM }) }))('%s', (_, kind) => {
  let folder: string;
  const writeSource = (digit: number) => writeFileSync(join(folder, 'source'), kind.source(digit));
  const savedFile = () =>
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.cache'))!,
    );

  /** Each run has a process of its own, because V8 remembers what it has compiled. */
  function run(...flags: string[]): string {
    const words = [...flags, '--import', 'tsx', '--input-type=module', '--eval', kind.program, join(folder, 'source')];
    return spawnSync(process.execPath, words, { encoding: 'utf8' }).stdout.trim();
  }

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
    writeSource(1);
    expect(run()).toBe('1 false');
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  test('starts from the code that was saved', () => {
    expect(run()).toBe('1 true');
  });

  test('is compiled as usual under other flags', () => {
    expect(run('--no-opt')).toBe('1 false');
  });

  test('is compiled as usual after an edit that keeps its length', () => {
    writeSource(2);
    expect(run()).toBe('2 false');
  });

  test('is compiled as usual when the saved file is damaged or cut short', () => {
    writeFileSync(savedFile(), readFileSync(savedFile()).fill(255, 60, 70));
    expect(run()).toBe('1 false');
    truncateSync(savedFile(), 2);
    expect(run()).toBe('1 false');
  });
});
