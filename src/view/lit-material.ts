import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { hasPattern, type Texture } from '../generate/finish.js';
import { paintPattern } from '../look/level-patterns.js';
import { pictureTexture } from './picture-texture.js';

/** An unlit material for generated levels, whose lighting is baked into their vertex colours. */
export function createLitMaterial(texture: Texture, scene: Scene): StandardMaterial {
  const material = new StandardMaterial(`level-${texture}`, scene);
  material.disableLighting = true;
  material.emissiveColor = Color3.White();
  material.imageProcessingConfiguration = Object.assign(new ImageProcessingConfiguration(), { isEnabled: false });
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  if (hasPattern(texture)) material.diffuseTexture = pictureTexture(paintPattern(texture), scene);
  return material;
}
