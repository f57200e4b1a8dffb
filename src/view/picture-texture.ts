import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Picture } from '../look/color.js';

/** A mipmapped texture that repeats, with V = 0 at the picture's top. */
export function pictureTexture({ width, height, pixels }: Picture, scene: Scene): RawTexture {
  const texture = RawTexture.CreateRGBATexture(pixels, width, height, scene, true, false);
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  return texture;
}
