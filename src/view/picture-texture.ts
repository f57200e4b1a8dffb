import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { ToHalfFloat } from '@babylonjs/core/Misc/halfFloat.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Picture } from '../look/color.js';
import type { Grid } from '../look/noise.js';
import type { Steps } from '../math/steps.js';

/** A NullEngine, such as a game server's, has no GPU to send pictures to. */
export const isHeadless = (engine: AbstractEngine): boolean => !engine.getCaps().textureHalfFloat;

/** A mipmapped texture that repeats, with V = 0 at the picture's top. With no pixels, it starts blank. */
export function pictureTexture(
  { width, height, pixels }: Grid & { pixels: Uint8Array | null },
  scene: Scene,
): RawTexture {
  const texture = RawTexture.CreateRGBATexture(pixels, width, height, scene, true, false);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  return texture;
}

const HALF_FLOATS = Uint16Array.from({ length: 256 }, (_, byte) => ToHalfFloat(byte / 255));
const BYTES_A_STEP = 2 ** 16;

function writeHalves(halves: Uint16Array, bytes: Uint8Array, from: number): void {
  const to = Math.min(bytes.length, from + BYTES_A_STEP);
  for (let i = from; i < to; i++) halves[i] = HALF_FLOATS[bytes[i]];
}

/**
 * A texture that the shader takes slopes from, so it must be filtered smoothly. Mesa, which Firefox uses on Linux,
 * rounds filtered bytes to bytes and its anisotropic filter is uneven. Either would make bare metal sparkle.
 */
export function* heightTexture(picture: Picture, scene: Scene): Steps<RawTexture> {
  const { textureHalfFloatLinearFiltering, textureHalfFloatRender } = scene.getEngine().getCaps();
  if (!textureHalfFloatLinearFiltering || !textureHalfFloatRender) return pictureTexture(picture, scene);
  const { width, height, pixels } = picture;
  const halves = new Uint16Array(pixels.length);
  for (let from = 0; from < pixels.length; from += BYTES_A_STEP) yield writeHalves(halves, pixels, from);
  const [sampling, type] = [Texture.TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_HALF_FLOAT];
  const texture = RawTexture.CreateRGBATexture(halves, width, height, scene, true, false, sampling, type);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  return texture;
}
