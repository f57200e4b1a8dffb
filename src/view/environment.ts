import { Constants } from '@babylonjs/core/Engines/constants.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import '@babylonjs/core/Materials/Textures/baseTexture.polynomial.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CubeMapToSphericalPolynomialTools } from '@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js';
import { ToHalfFloat } from '@babylonjs/core/Misc/textureTools.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { NUMBERS } from '../look/shade.js';
import { finish, mapInSteps, type Steps } from '../math/steps.js';
import { lerp, normalize, scale, add, type Vec3 } from '../math/vec3.js';

const SIZE = 64;
/** Diffuse light varies slowly with direction, so a small map gives the same. */
const DIFFUSE_SIZE = 16;
const MIP_SCALE = 0.9;
const FLOOR: Vec3 = [0.2, 0.185, 0.17];
const SKIRTING: Vec3 = [0.1, 0.105, 0.115];
const WALL: Vec3 = [0.5, 0.52, 0.56];
const ROOF: Vec3 = [0.34, 0.36, 0.39];
const ROOF_LIGHTS: Vec3 = [3.6, 3.45, 3.2];
const WINDOWS: Vec3 = [1.1, 1.2, 1.35];

/** Returns 1 between two values and 0 outside them, with soft edges. */
const between = (from: number, to: number, value: number, edge = 0.05): number =>
  NUMBERS.smoothstep(from - edge, from + edge, value) * (1 - NUMBERS.smoothstep(to - edge, to + edge, value));

/** A factory hall with two rows of roof lights and high windows. It is symmetrical, so handedness cannot matter. */
function radiance([signedX, y, signedZ]: Vec3): Vec3 {
  const [x, z] = [Math.abs(signedX), Math.abs(signedZ)];
  const corner = NUMBERS.smoothstep(0.1, 0.65, Math.min(x, z));
  const wall = lerp(lerp(WALL, SKIRTING, corner), ROOF, NUMBERS.smoothstep(0.3, 0.8, y));
  const room = lerp(FLOOR, wall, NUMBERS.smoothstep(-0.55, -0.05, y));
  const roofLights = y > 0 ? between(0.25, 0.55, x / y) * between(-1, 1.2, z / y, 0.15) : 0;
  const windows = between(0.12, 0.45, y) * between(-1, 0.42, Math.min(x, z), 0.1);
  return add(room, add(scale(ROOF_LIGHTS, roofLights), scale(WINDOWS, windows)));
}

/** The direction of a face's texel, for faces in the order +X, -X, +Y, -Y, +Z, -Z. */
const FACES: ((across: number, down: number) => Vec3)[] = [
  (across, down) => [1, -down, -across],
  (across, down) => [-1, -down, across],
  (across, down) => [across, 1, down],
  (across, down) => [across, -1, -down],
  (across, down) => [across, -down, 1],
  (across, down) => [-across, -down, -1],
];

/** A face's texels, as RGBA. */
function* faceOf(directionAt: (typeof FACES)[number]): Steps<Float32Array> {
  const texels = new Float32Array(SIZE * SIZE * 4).fill(1);
  const centred = (index: number): number => (2 * index + 1) / SIZE - 1;
  for (let i = 0; i < SIZE * SIZE; i++) {
    texels.set(radiance(normalize(directionAt(centred(i % SIZE), centred(Math.floor(i / SIZE))))), i * 4);
    if (i % SIZE === 0) yield;
  }
  return texels;
}

/** Averages a face down to `DIFFUSE_SIZE`. */
function shrunk(texels: Float32Array): Float32Array {
  const [small, step] = [new Float32Array(DIFFUSE_SIZE * DIFFUSE_SIZE * 4), SIZE / DIFFUSE_SIZE];
  for (let i = 0; i < SIZE * SIZE; i++) {
    const to = Math.floor(i / SIZE / step) * DIFFUSE_SIZE + Math.floor((i % SIZE) / step);
    for (let channel = 0; channel < 4; channel++) small[4 * to + channel] += texels[4 * i + channel] / step ** 2;
  }
  return small;
}

/** Creates the environment map that metals reflect. */
export function* environmentTexture(scene: Scene): Steps<RawCubeTexture> {
  const faces: Float32Array[] = [];
  for (const directionAt of FACES) faces.push(yield* faceOf(directionAt));
  const format = Constants.TEXTUREFORMAT_RGBA;
  const halves = yield* mapInSteps(faces, (texels) => Uint16Array.from(texels, ToHalfFloat));
  const [right, left, up, down, front, back] = yield* mapInSteps(faces, shrunk);
  const diffuse = CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial({
    ...{ right, left, up, down, front, back },
    size: DIFFUSE_SIZE,
    format,
    type: Constants.TEXTURETYPE_FLOAT,
    gammaSpace: false,
  });
  yield;
  const texture = new RawCubeTexture(scene, halves, SIZE, format, Constants.TEXTURETYPE_HALF_FLOAT, true);
  // Babylon leaves raw cubes off this list, and so would not make one again after a lost context.
  scene.getEngine().getLoadedTexturesCache().push(texture.getInternalTexture()!);
  texture.name = 'pipe-environment';
  texture.gammaSpace = false;
  // A raw texture's scale starts at 0, which would give rough surfaces a mirror's reflections.
  texture.lodGenerationScale = MIP_SCALE;
  // Roughness chooses the mip level. Mesa's anisotropic filter, which Firefox uses on Linux, then returns stray texels.
  texture.anisotropicFilteringLevel = 1;
  texture.sphericalPolynomial = diffuse;
  return texture;
}

export interface Environment {
  sun: DirectionalLight;
  dispose(): void;
}

/** Lights a scene that has no lighting of its own: an environment, a sun, a fill light and neutral tone mapping. */
export function createEnvironment(scene: Scene): Environment {
  const texture = finish(environmentTexture(scene));
  scene.environmentTexture = texture;
  const sun = new DirectionalLight('sun', new Vector3(0.35, -0.78, -0.52).normalize(), scene);
  sun.intensity = 1.5;
  // Materials that are not physically based ignore the environment, and would be black on their far side.
  const fill = new HemisphericLight('fill', Vector3.Up(), scene);
  fill.intensity = 0.15;
  fill.groundColor = new Color3(0.6, 0.58, 0.55);
  fill.specular = Color3.Black();

  const processing = scene.imageProcessingConfiguration;
  processing.toneMappingEnabled = true;
  processing.toneMappingType = ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL;
  return {
    sun,
    dispose() {
      processing.toneMappingEnabled = false;
      scene.environmentTexture = null;
      for (const each of [texture, sun, fill]) each.dispose();
    },
  };
}
