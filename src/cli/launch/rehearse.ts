// The build runs this last. It plays the usual commands in a temporary folder, and saves the bytecode that they needed.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import blocks from '../../../assets/demos/four-blocks.json';
import plant from '../../../assets/demos/plant.json';
import { commands } from './commands.js';

const REHEARSAL = [
  'bake plant.json -o plant.glb',
  'bake blocks.json -o blocks.obj --no-textures',
  'inspect blocks.obj',
  'inspect plant.glb',
  'route blocks.json',
];

// V8 would refuse bytecode that was saved under other flags than those that it starts with.
v8.setFlagsFromString = () => {};

const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
process.chdir(folder);
try {
  writeFileSync('blocks.json', JSON.stringify(blocks));
  writeFileSync('plant.json', JSON.stringify(plant));
  for (const command of REHEARSAL) {
    process.argv.splice(2, Infinity, ...command.split(' '));
    await commands.run();
  }
  commands.saveCache();
} finally {
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
}
