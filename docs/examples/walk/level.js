import '@babylonjs/core/Collisions/collisionCoordinator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateRibbon } from '@babylonjs/core/Meshes/Builders/ribbonBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
// With no extensions imported, the loader makes the level's unlit materials lit, so that they show shadows.
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { createEnvironment } from 'pipewright';

/** Loads the generated level, and lights it with a sun that casts shadows. */
export async function loadLevel(scene) {
  const { meshes } = await ImportMeshAsync(new URL('./level.glb', import.meta.url).href, scene);
  const { sun } = createEnvironment(scene);
  sun.direction.set(0.3, -0.8, 0.5);
  sun.intensity = 5;
  scene.environmentIntensity = 0.7;
  sun.autoCalcShadowZBounds = true;
  const shadows = new ShadowGenerator(2048, sun);
  shadows.usePercentageCloserFiltering = true;
  shadows.bias = 0.003;
  shadows.normalBias = 0.02;
  for (const mesh of meshes.filter(({ material }) => material)) {
    mesh.receiveShadows = mesh.checkCollisions = true;
    shadows.addShadowCaster(mesh, false);
  }
  return { root: meshes[0], shadows };
}

/** An unseen wall under a pipe, to stop the player. In a scene with physics, each pipe has a body instead. */
export function addFence(points, parent) {
  const pathArray = [0, 2].map((height) => points.map(([x, , z]) => new Vector3(x, height, z)));
  const fence = CreateRibbon('fence', { pathArray, sideOrientation: Mesh.DOUBLESIDE }, parent.getScene());
  Object.assign(fence, { parent, isVisible: false, checkCollisions: true });
}
