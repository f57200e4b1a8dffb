import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { Gltf, TRIANGLE } from './fixtures.js';

/** A GLB of one triangle, packed by a compression extension. */
export async function compressedTriangle(extension) {
  await MeshoptEncoder.ready;
  const io = new WebIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(TRIANGLE, { indices: gltf.accessor(Uint16Array.of(0, 1, 2), 1) }) });
  const document = await io.readBinary(gltf.glb());
  document.createExtension(extension).setRequired(true);
  return io.writeBinary(document);
}
