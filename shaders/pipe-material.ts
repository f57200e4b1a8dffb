import { ClipPlanesBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/clipPlanesBlock.js';
import { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { ImageProcessingBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.js';
import { InstancesBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/instancesBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { ToGammaSpace } from '@babylonjs/core/Maths/math.constants.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { linearColor } from '../src/look/color.js';
import type { Steps } from '../src/math/steps.js';
import { bumped } from './bump.js';
import { fogged } from './fog.js';
import { GraphMaterial } from './graph-material.js';
import {
  abs,
  add,
  attribute,
  divide,
  dot,
  join,
  max,
  mix,
  multiply,
  normalize,
  perPixel,
  power,
  smoothstep,
  split,
  subtract,
  system,
  transform,
  uniform,
  wire,
  type Port,
} from './graph.js';
import { INSTANCE_ATTRIBUTES, INSTANCE_FIELDS, type InstanceField } from './instance-fields.js';
import { EnvironmentBlock, LightingBlock } from './lighting-block.js';
import { pipeSurface } from './pipe-surface.js';
import { PlaceVertexBlock } from './place-vertex.js';
import { prePassOutput } from './prepass.js';
import { languageOf } from './shader-language.js';

export const SELECTION_COLOR = '#ffa02e';

export interface PipeMaterialInputs {
  wear: Texture;
  grain: Texture;
  masks: Texture;
  /** The table of finishes as it is now. */
  finishes: () => Texture;
  /** The environment map to use where the scene has none. */
  environment?: BaseTexture;
  seconds: () => number;
  /** The world matrix of the node that the pipes hang from. */
  toWorld: () => Matrix;
  /** Makes a material for decals: `first` is any page, and `pageOf` gives the one that a mesh is drawn with. */
  decals?: { first: Texture; pageOf: (mesh: AbstractMesh) => Texture };
}

function readFields(attributes: Port[]): Record<InstanceField, Port> {
  const ports = attributes.flatMap(split);
  return Object.fromEntries(INSTANCE_FIELDS.map((field, i) => [field, ports[i]])) as Record<InstanceField, Port>;
}

const image = (name: string, texture: Texture): ImageSourceBlock =>
  Object.assign(new ImageSourceBlock(name), { texture });

const grey = (level: number): Port => join(level, level, level).xyzOut;

const xyzOf = (vector: Port): Port => join(...split(vector).slice(0, 3)).xyzOut;

const withZeroW = (xyz: Port): Port => wire(join(), { 'xyz ': xyz, w: 0 }).xyzw;

/** A selected piece gets a rim light, which leaves its own material visible. */
function selectionRim(selected: Port, normal: Port, toCamera: Port): Port {
  const facing = abs(dot(normal, normalize(toCamera)));
  const outline = subtract(1, smoothstep(2, 6, divide(facing, max(perPixel(facing), 1e-5))));
  // Flat faces, as on a duct, have no such outline, and show only this wash.
  const wash = mix(0.13, 0.03, smoothstep(0, 0.7, facing));
  const strength = multiply(selected, max(outline, wash));
  return join(...linearColor(SELECTION_COLOR).map((channel) => multiply(strength, channel))).xyzOut;
}

class PipeMaterial extends GraphMaterial {
  constructor(
    name: string,
    scene: Scene,
    private readonly toWorld: () => Matrix,
  ) {
    super(name, scene, { shaderLanguage: languageOf(scene) });
  }

  /** Every pool stands where its parent does, and one matrix for all is sent to the GPU only once. */
  override bindOnlyWorldMatrix(): void {
    super.bindOnlyWorldMatrix(this.toWorld());
  }

  /** It writes whichever prepass textures the scene's effects ask for, and asks for none itself. */
  override setPrePassRenderer(): boolean {
    return false;
  }
}

/** The node material of thin-instanced pieces, yet to be built. Each instance brings its own size, bend and finish. */
export function* createPipeMaterial(scene: Scene, inputs: PipeMaterialInputs): Steps<GraphMaterial> {
  const { View, ViewProjection, CameraPosition, World } = NodeMaterialSystemValues;
  const { Float, Vector4 } = NodeMaterialBlockConnectionPointTypes;
  const attributes = INSTANCE_ATTRIBUTES.map((name) => attribute(name, Vector4));
  const viewProjection = system('viewProjection', ViewProjection);
  const [view, cameraPosition] = [system('view', View), system('cameraPosition', CameraPosition)];

  // Left to Babylon, these would be connected last, when its check for loops has the whole graph to walk.
  const columns = Object.fromEntries([0, 1, 2, 3].map((i) => [`world${i}`, attribute(`world${i}`)]));
  const world = wire(new InstancesBlock('instances'), { world: system('world', World), ...columns }).output;
  const [size, bend] = attributes;
  const [localPosition, localNormal] = wire(new PlaceVertexBlock('place'), {
    position: attribute('position'),
    normal: attribute('normal'),
    size,
    bend,
  }).outputs;
  const worldPosition = transform(world, localPosition, 1).output;
  const worldNormal = transform(world, localNormal, 0).output;
  const onScreen = transform(viewProjection, worldPosition, 1).output;
  yield;

  const position = xyzOf(worldPosition);
  const normal = normalize(xyzOf(worldNormal));
  const decals = inputs.decals && image('decals', inputs.decals.first);
  const [wear, grain, masks] = (['wear', 'grain', 'masks'] as const).map((name) => image(name, inputs[name]));
  const finishes = image('finishes', inputs.finishes());
  // The table is replaced as it grows.
  Object.defineProperty(finishes, 'texture', { get: inputs.finishes });
  yield;
  const surface = yield* pipeSurface({
    vertex: readFields(attributes),
    seconds: uniform('seconds', Float, inputs.seconds),
    finishes,
    finishRows: uniform('finishRows', Float, () => inputs.finishes().getSize().height),
    wear,
    grain,
    masks,
    decals,
  });
  const { relief } = surface;
  yield;

  const reflection = wire(new EnvironmentBlock('environment'), { position: localPosition, world });
  if (inputs.environment) reflection.texture = inputs.environment;
  const lit = wire(new LightingBlock('lighting'), {
    worldPosition,
    worldNormal,
    view,
    cameraPosition,
    baseColor: join(surface.red, surface.green, surface.blue).xyzOut,
    metallic: surface.metalness,
    roughness: surface.roughness,
    reflection: reflection.reflection,
    ...(relief && {
      perturbedNormal: withZeroW(bumped(normal, position, relief.place, relief.height)),
      ambientOcc: relief.occlusion,
    }),
  });

  yield;

  // The block's own sum is already tone-mapped, and glow must be added before that, as glTF viewers do.
  const toCamera = subtract(cameraPosition, position);
  const rim = selectionRim(surface.selected, normal, toCamera);
  const reflected = [lit.diffuseDir, lit.specularDir, lit.diffuseInd, lit.specularInd].reduce((a, b) => add(a, b));
  const light = add(surface.emission ? add(rim, surface.emission) : rim, reflected);
  // It is given gamma-space colour, as it passes that straight on in a scene with no image processing.
  const color = power(fogged(max(light, grey(0)), toCamera, scene), grey(ToGammaSpace));
  const { rgb } = wire(new ImageProcessingBlock('toneMapping'), { color });
  yield;

  const [point, facing] = [position, normal].map((vector) => split(vector).slice(0, 3));
  const outputs = [
    wire(new VertexOutputBlock('vertex'), { vector: onScreen }),
    wire(new FragmentOutputBlock('fragment'), { rgb, ...(surface.emission && { glow: surface.emission }) }),
    wire(new ClipPlanesBlock('clipPlanes'), { worldPosition }),
    prePassOutput(scene, { toWorld: inputs.toWorld, view, viewProjection, position: point, normal: facing, surface }),
  ];
  yield;

  const material = new PipeMaterial(decals ? 'pipe-decals' : 'pipes', scene, inputs.toWorld);
  for (const output of outputs) material.addOutputNode(output);
  if (decals) {
    material.onBindObservable.add((mesh) => {
      material.getEffect().setTexture(decals.samplerName, inputs.decals!.pageOf(mesh));
    });
  }
  return material;
}
