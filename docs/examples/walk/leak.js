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

/** What comes out of each pipe. `sizes` are those of a drop or puff as it leaves and as it fades. */
const STEAM = { color: [1, 1, 1], speed: 1, spread: 0.35, lift: 2, sizes: [0.1, 0.8], life: 1, rate: 120 };
const WATER = {
  color: [0.8, 0.9, 1],
  speed: 2.5,
  spread: 0.15,
  lift: -9.8,
  sizes: [0.07, 0.12],
  life: 0.9,
  rate: 1500,
};
const SPARKS = { color: [0.6, 1, 1], speed: 1.5, spread: 1.2, lift: -9.8, sizes: [0.09, 0.03], life: 0.4, rate: 300 };
const CONTENTS = { steam: STEAM, 'fire main': WATER, power: SPARKS, 'power branch': SPARKS };

/** A jet from an open end of a pipe, which blows while the flow gets that far. */
export function addLeak(pipe, { point, direction, along }, scene) {
  if (!CONTENTS[pipe.name]) return;
  const { color, speed, spread, lift, sizes, life, rate } = CONTENTS[pipe.name];
  const jet = new ParticleSystem('leak', 2 * rate, scene);
  jet.particleTexture = createPuff(scene);
  jet.blendMode = ParticleSystem.BLENDMODE_STANDARD;
  jet.emitter = point;
  const aside = new Vector3(spread, spread, spread);
  jet.createPointEmitter(direction.subtract(aside), direction.add(aside));
  Object.assign(jet, { minEmitPower: 0.6 * speed, maxEmitPower: speed, minLifeTime: life, maxLifeTime: life });
  jet.gravity.y = lift;
  jet.addSizeGradient(0, sizes[0]).addSizeGradient(1, sizes[1]);
  jet.addColorGradient(0, new Color4(...color, 0.8)).addColorGradient(1, new Color4(...color, 0));
  jet.start();
  scene.onBeforeRenderObservable.add(() => (jet.emitRate = pipe.flowsAt(along) ? rate : 0));
}
