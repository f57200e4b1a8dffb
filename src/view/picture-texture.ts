import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { ToHalfFloat } from '@babylonjs/core/Misc/halfFloat.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Picture } from '../look/color.js';
import type { Grid } from '../look/noise.js';
import type { Steps } from '../math/steps.js';

/** A NullEngine, such as a game server's, has no GPU to send pictures to. */
export const isHeadless = (engine: AbstractEngine): boolean => !engine.getCaps().textureHalfFloat;

/** A NullEngine never marks a raw texture as ready, and so its scene would never be. */
export function asReady(texture: RawTexture): RawTexture {
  texture.getInternalTexture()!.isReady = true;
  return texture;
}

/** A mipmapped texture that repeats, with V = 0 at the picture's top. With no pixels, it starts blank. */
export function pictureTexture(
  { width, height, pixels }: Grid & { pixels: Uint8Array | null },
  scene: Scene,
): RawTexture {
  const texture = RawTexture.CreateRGBATexture(pixels, width, height, scene, true, false);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  return asReady(texture);
}

const HALF_FLOATS = Uint16Array.from({ length: 256 }, (_, byte) => ToHalfFloat(byte / 255));
/** Sending a whole picture to the GPU would take a frame or more. */
const TEXELS_A_STEP = 2 ** 14;

function writeHalves(halves: Uint16Array, bytes: Uint8Array): Uint16Array {
  for (let i = 0; i < halves.length; i++) halves[i] = HALF_FLOATS[bytes[i]];
  return halves;
}

function* sendAsHalves({ width, height, pixels }: Picture, texture: InternalTexture): Steps<void> {
  const engine = texture.getEngine() as Engine;
  const halves = new Uint16Array(pixels.length);
  const rows = Math.ceil(TEXELS_A_STEP / width);
  for (let top = 0; top < height; top += rows) {
    yield;
    const bottom = Math.min(height, top + rows);
    const [from, to] = [4 * width * top, 4 * width * bottom];
    const band = writeHalves(halves.subarray(from, to), pixels.subarray(from, to));
    engine.updateTextureData(texture, band, 0, top, width, bottom - top, 0, 0, bottom === height);
  }
  // Babylon makes the texture again from this after a lost context.
  texture._bufferView = halves;
}

/**
 * A texture that the shader takes slopes from, so it must be filtered smoothly. Mesa, which Firefox uses on Linux,
 * rounds filtered bytes to bytes and its anisotropic filter is uneven. Either would make bare metal sparkle.
 */
export function* heightTexture(picture: Picture, scene: Scene): Steps<RawTexture> {
  const { textureHalfFloatLinearFiltering, textureHalfFloatRender } = scene.getEngine().getCaps();
  if (!textureHalfFloatLinearFiltering || !textureHalfFloatRender) return pictureTexture(picture, scene);
  const { width, height } = picture;
  const [sampling, type] = [Texture.TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_HALF_FLOAT];
  const texture = RawTexture.CreateRGBATexture(null, width, height, scene, true, false, sampling, type);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  let isSent = false;
  try {
    yield* sendAsHalves(picture, texture.getInternalTexture()!);
    isSent = true;
  } finally {
    if (!isSent) texture.dispose();
  }
  return texture;
}
