import { expose } from 'comlink';
import { loadHavok } from '../../src/editor/worker/browser-havok.js';
import { placeLevel } from '../../src/level/place-levels.js';
import { readLevelFile } from '../../src/level/read-level-file.js';
import { clutteredRooms } from '../levels.js';
import { replayDrags, type Replay } from './replay.js';

/** With no file, the drags are in the bench's own rooms. */
async function replay(file?: File, seed?: number): Promise<Record<string, Replay>> {
  const read = async (): Promise<Uint8Array> => new Uint8Array(await file!.arrayBuffer());
  const level = file ? placeLevel({ file: file.name }, await readLevelFile(file.name, read)) : clutteredRooms(5, 1);
  return replayDrags(await loadHavok(), level, seed);
}

export type ReplayInWorker = typeof replay;

expose(replay);
