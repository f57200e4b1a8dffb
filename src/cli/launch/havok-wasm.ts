import { fileURLToPath } from 'node:url';
import { readHavokWasm } from '../../node/havok.js';
import { CachedWasm } from './cached-wasm.js';

export const havokWasm = new CachedWasm(fileURLToPath(new URL('./havok', import.meta.url)), readHavokWasm());
