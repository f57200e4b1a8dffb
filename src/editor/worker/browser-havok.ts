import HavokPhysics from '@babylonjs/havok';
import type { Havok } from '../../collision/havok.js';

const wasm = new URL('@babylonjs/havok/lib/esm/HavokPhysics.wasm', import.meta.url);

export const loadHavok = (): Promise<Havok> => HavokPhysics({ locateFile: () => wasm.href });
