import { FragCoordBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragCoordBlock.js';
import { PrePassOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/prePassOutputBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialBlockTargets } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { PbrValues } from '../src/look/shade.js';
import { abs, add, divide, join, mix, multiply, power, sign, split, subtract, uniform, wire } from './graph.js';
import type { Port } from './graph.js';

/** The share of light that a surface which is not a metal reflects head on. */
const DIELECTRIC = 0.04;

export interface PrePassInputs {
  toWorld: () => Matrix;
  view: Port;
  viewProjection: Port;
  position: Port[];
  normal: Port[];
  surface: PbrValues<Port>;
}

/** The four numbers of a vector that is transformed for each pixel, which needs no varying. */
function transformed(transform: Port, [x, y, z]: Port[], w: 0 | 1): Port[] {
  const block = wire(new TransformBlock('transform'), { vector: join(x, y, z, w).xyzw, transform });
  block.target = NodeMaterialBlockTargets.Fragment;
  return split(block.output);
}

/** Takes a point of a pipe, where it is now, to where the camera that is now drawing saw it in the last frame. */
function toLastFrame(scene: Scene, toWorld: () => Matrix): Port {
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
  const [now, last] = [inputs.viewProjection, toLastFrame(scene, inputs.toWorld)].map((matrix) =>
    transformed(matrix, position, 1),
  );
  const moved = [0, 1].map((i) => multiply(subtract(divide(now[i], now[3]), divide(last[i], last[3])), 0.5));
  const centred = (value: Port): Port => add(multiply(value, 0.5), 0.5);
  const headOn = [surface.red, surface.green, surface.blue].map((color) => mix(DIELECTRIC, color, surface.metalness));
  return wire(new PrePassOutputBlock('prePass'), {
    viewDepth: transformed(view, position, 1)[2],
    screenDepth: new FragCoordBlock('pixel').z,
    worldPosition: join(...position).xyzOut,
    viewNormal: join(...transformed(view, normal, 0).slice(0, 3)).xyzOut,
    worldNormal: join(...normal.map(centred)).xyzOut,
    reflectivity: join(...headOn, subtract(1, surface.roughness)).xyzw,
    velocity: join(...moved.map((by) => centred(multiply(power(abs(by), 1 / 3), sign(by)))), 0).xyzOut,
    velocityLinear: join(...moved.map((by) => subtract(0, by)), 0).xyzOut,
  });
}
