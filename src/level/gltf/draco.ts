import { DracoDecoder } from '@babylonjs/core/Meshes/Compression/dracoDecoder.js';
import type { IDracoCodecConfiguration } from '@babylonjs/core/Meshes/Compression/dracoCodec.js';
import type { ReadOptions } from '../model.js';

/** Babylon's default is a CDN; these are its own copies, bundled with the page. */
const bundledDecoder = (): Promise<IDracoCodecConfiguration> =>
  Promise.resolve({
    wasmUrl: new URL('@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js', import.meta.url).href,
    wasmBinaryUrl: new URL('@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm', import.meta.url).href,
  });

let decoder: Promise<DracoDecoder> | undefined;

export interface DracoMesh {
  indices: ArrayLike<number>;
  /** By glTF attribute name, as stored: perhaps quantized. */
  attributes: Map<string, ArrayLike<number>>;
}

/** Decodes the attributes whose Draco ids are given. */
export async function decodeDraco(
  bytes: Uint8Array,
  ids: Record<string, number>,
  options: ReadOptions,
): Promise<DracoMesh> {
  decoder ??= (options.draco ?? bundledDecoder)().then(
    (configuration) => new DracoDecoder({ ...configuration, numWorkers: 0 }),
  );
  const { indices, attributes } = await (await decoder).decodeMeshToMeshDataAsync(bytes, ids);
  return {
    indices: indices ?? [],
    attributes: new Map(attributes.map(({ kind, data }) => [kind, data as unknown as ArrayLike<number>])),
  };
}
