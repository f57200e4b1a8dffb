// The build runs this last. It plays the usual commands in a temporary folder, and saves the code that V8 compiled.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import blocks from '../../../assets/demos/four-blocks.json';
import plant from '../../../assets/demos/plant.json';
import { loadCommands, runFrom } from './commands.js';
import { havokWasm } from './havok-wasm.js';
import { runToExit } from './run-to-exit.js';
import { savePatterns } from './saved-patterns.js';

const REHEARSAL = [
  'bake plant.json -o plant.glb',
  'bake blocks.json -o blocks.obj --no-textures',
  'inspect blocks.obj',
  'inspect plant.glb',
  'route blocks.json',
  'route turned.json',
];

/** A pipe along a turned wall and a branch of it, which the demos lack. */
const TURNED = {
  version: 1,
  levels: [{ box: [14, 0.2, 14] }, { box: [12, 9, 0.2], rotation: [0, 25, 0] }],
  pipes: [
    { name: 'Main', start: [-4, 0.1, 2.4], end: [4, 0.1, -1.3], hugWeight: 0.5, headroom: 2.1 },
    { name: 'Branch', startOn: 'Main', end: [1, 0.1, 2], diameter: 0.05 },
    { name: 'Plain', start: [-4, 1, 1.4], end: [4, 1, -2.4], rotation: [0, 1, 0] },
  ],
};

const commands = loadCommands();

async function play(): Promise<void> {
  // V8 would refuse code that was saved under other flags than those that it starts with.
  const { setFlagsFromString } = v8;
  v8.setFlagsFromString = () => {};
  for (const command of REHEARSAL) {
    process.argv.splice(2, Infinity, ...command.split(' '));
    await runFrom(commands);
  }
  v8.setFlagsFromString = setFlagsFromString;
}

const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
process.chdir(folder);
try {
  writeFileSync('blocks.json', JSON.stringify(blocks));
  writeFileSync('turned.json', JSON.stringify(TURNED));
  writeFileSync('plant.json', JSON.stringify(plant));
  await runToExit(async () => {
    await havokWasm.saveWhatRuns(play);
    commands.save();
    savePatterns();
  });
} finally {
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
}
