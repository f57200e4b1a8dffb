import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';

const SIZE = 32;

function createPuff(scene) {
  const pixels = new Uint8Array(SIZE * SIZE * 4).fill(255);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const radius = Math.hypot((i % SIZE) - SIZE / 2, Math.floor(i / SIZE) - SIZE / 2) / (SIZE / 2);
    pixels[4 * i + 3] = 255 * Math.max(0, 1 - radius) ** 2;
  }
  return RawTexture.CreateRGBATexture(pixels, SIZE, SIZE, scene);
}

/** A jet of steam from the open end of a pipe. Set its `emitRate` to let it blow. */
export function createSteam({ point, direction }, scene) {
  const steam = new ParticleSystem('steam', 200, scene);
  steam.particleTexture = createPuff(scene);
  steam.blendMode = ParticleSystem.BLENDMODE_STANDARD;
  steam.emitter = point;
  const spread = new Vector3(0.35, 0.35, 0.35);
  steam.createPointEmitter(direction.subtract(spread), direction.add(spread));
  steam.gravity.y = 2;
  steam.addSizeGradient(0, 0.1).addSizeGradient(1, 0.8);
  steam.addColorGradient(0, new Color4(1, 1, 1, 0.7)).addColorGradient(1, new Color4(1, 1, 1, 0));
  steam.start();
  return steam;
}
