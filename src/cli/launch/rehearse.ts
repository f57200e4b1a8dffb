// The build runs this last. It plays the usual commands in a temporary folder, and saves the code that V8 compiled.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import blocks from '../../../assets/demos/four-blocks.json';
import plant from '../../../assets/demos/plant.json';
import { loadCommands } from './commands.js';
import { havokWasm } from './havok-wasm.js';
import { savePatterns } from './saved-patterns.js';

const REHEARSAL = [
  'bake plant.json -o plant.glb',
  'bake blocks.json -o blocks.obj --no-textures',
  'inspect blocks.obj',
  'inspect plant.glb',
  'route blocks.json',
];

const commands = loadCommands();

async function play(): Promise<void> {
  // V8 would refuse code that was saved under other flags than those that it starts with.
  const { setFlagsFromString } = v8;
  v8.setFlagsFromString = () => {};
  for (const command of REHEARSAL) {
    process.argv.splice(2, Infinity, ...command.split(' '));
    await commands.run();
  }
  v8.setFlagsFromString = setFlagsFromString;
}

const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
process.chdir(folder);
try {
  writeFileSync('blocks.json', JSON.stringify(blocks));
  writeFileSync('plant.json', JSON.stringify(plant));
  await havokWasm.saveWhatRuns(play);
  commands.save();
  savePatterns();
} finally {
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
}
