import { spawnSync } from 'node:child_process';
import { CAN_CALL_V8 } from '../../src/cli/launch/call-v8.js';

/** The compiler starts after the work has ended, finds the heap at its limit, and has to make a number. */
const FLAGS = '--no-incremental-marking --initial-old-space-size=25 --concurrent-recompilation-delay=200';
const PROGRAM = `
  import { runToExit } from './src/cli/launch/run-to-exit.ts';
  await runToExit(async () => {
    const point = { x: 0.5 };
    const read = () => point.x;
    globalThis.ballast = new ArrayBuffer(40e6);
    %PrepareFunctionForOptimization(read);
    read();
    %OptimizeFunctionOnNextCall(read, 'concurrent');
    console.log(read());
    process.exitCode = 3;
  });`;

(CAN_CALL_V8 ? test : test.skip)('a command ends though the compiler is waiting for a collection', () => {
  const words = `${FLAGS} --allow-natives-syntax --import tsx --input-type=module --eval`.split(' ');
  const { stdout, status } = spawnSync(process.execPath, [...words, PROGRAM], { encoding: 'utf8', timeout: 30_000 });
  expect([stdout.trim(), status]).toEqual(['0.5', 3]);
});
