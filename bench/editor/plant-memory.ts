import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { placeLevel } from '../../src/level/place-levels.js';
import { readLevelFile } from '../../src/level/read-level-file.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { emptyProject } from '../../src/project/project.js';
import { pipesAfter } from './busy-page.js';

interface Usage {
  /** Bytes. */
  script: number;
  havok: number;
  /** Bodies and shapes that were created and not released. */
  handles: number;
}

/** A plant that says what it holds after some more edits and re-imports of a level. */
export async function memoryOfPlant(
  level: Uint8Array,
): Promise<{ after(edits: number, imports: number): Promise<Usage> }> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  const havok = await loadHavok();
  const calls = havok as unknown as Record<string, (...given: unknown[]) => unknown>;
  let [handles, editsMade] = [0, 0];
  for (const name of Object.keys(calls).filter((key) => /^HP_(Shape|Body)_(Create|Release)/.test(key))) {
    const call = calls[name];
    calls[name] = (...given) => {
      handles += name.includes('Create') ? 1 : -1;
      return call(...given);
    };
  }
  const plant = new Plant(havok);
  const build = (): unknown => finish(plant.build({ ...emptyProject(), pipes: pipesAfter(editsMade) }));
  return {
    async after(edits, imports) {
      for (let round = 0; round < imports; round++) {
        plant.setLevel(placeLevel({ file: 'hall.glb' }, await readLevelFile('hall.glb', () => level)));
        build();
      }
      for (let edit = 0; edit < edits; edit++) {
        editsMade++;
        build();
      }
      collectGarbage();
      // Buffers are freed on another thread, after the collection that finds them.
      await setImmediate();
      collectGarbage();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return { script: heapUsed + arrayBuffers, havok: havok.HEAPU8.length, handles };
    },
  };
}
