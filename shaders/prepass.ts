import { FragCoordBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragCoordBlock.js';
import { PrePassOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/prePassOutputBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Value } from './formula.js';
import {
  abs,
  add,
  divide,
  dot,
  join,
  mix,
  multiply,
  power,
  sign,
  split,
  subtract,
  swizzle,
  uniform,
  wire,
} from './graph.js';
import type { ShadedSurface } from './pipe-surface.js';

/** The share of light that a surface which is not a metal reflects head on. */
const DIELECTRIC = 0.04;

export interface PrePassInputs {
  toWorld: () => Matrix;
  view: Value;
  viewProjection: Value;
  position: Value;
  normal: Value;
  surface: ShadedSurface;
}

/** Takes a point of a pipe, where it is now, to where the camera that is now drawing saw it in the last frame. */
function toLastFrame(scene: Scene, toWorld: () => Matrix): Value {
  const seen = new WeakMap<Camera | Scene, { frame: number; last: Matrix; latest: Matrix }>();
  const [toScreen, result] = [new Matrix(), new Matrix()];
  return uniform('toLastFrame', NodeMaterialBlockConnectionPointTypes.Matrix, () => {
    const [key, frame] = [scene.activeCamera ?? scene, scene.getFrameId()];
    toWorld().multiplyToRef(scene.getTransformMatrix(), toScreen);
    const own = seen.get(key) ?? seen.set(key, { frame, last: toScreen.clone(), latest: toScreen.clone() }).get(key)!;
    if (own.frame !== frame) own.last.copyFrom(own.frame === frame - 1 ? own.latest : toScreen);
    own.frame = frame;
    own.latest.copyFrom(toScreen);
    return toWorld().invertToRef(result).multiplyToRef(own.last, result);
  });
}

/** What SSAO, screen-space reflections and motion blur read, encoded as Babylon's PBR material does. */
export function prePassOutput(scene: Scene, inputs: PrePassInputs): PrePassOutputBlock {
  const { view, position, normal, surface } = inputs;
  // These are transformed for each pixel, which needs no varying.
  const point = join(position, 1);
  const lastPoint = add(point, join(...surface.motion.map((row) => dot(row, point)), 0));
  const now = split(multiply(inputs.viewProjection, point));
  const last = split(multiply(toLastFrame(scene, inputs.toWorld), lastPoint));
  const moved = [0, 1].map((i) => multiply(subtract(divide(now[i], now[3]), divide(last[i], last[3])), 0.5));
  const centred = (value: Value): Value => add(multiply(value, 0.5), 0.5);
  const headOn = [surface.red, surface.green, surface.blue].map((color) => mix(DIELECTRIC, color, surface.metalness));
  return wire(new PrePassOutputBlock('prePass'), {
    viewDepth: swizzle(multiply(view, point), 'z'),
    screenDepth: new FragCoordBlock('pixel').z,
    worldPosition: position,
    viewNormal: swizzle(multiply(view, join(normal, 0)), 'xyz'),
    worldNormal: centred(normal),
    reflectivity: join(...headOn, subtract(1, surface.roughness)),
    velocity: join(...moved.map((by) => centred(multiply(power(abs(by), 1 / 3), sign(by)))), 0),
    velocityLinear: join(...moved.map((by) => subtract(0, by)), 0),
  });
}
