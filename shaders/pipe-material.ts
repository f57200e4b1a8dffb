import { ClipPlanesBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/clipPlanesBlock.js';
import { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { ImageProcessingBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.js';
import { InstancesBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/instancesBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { ToGammaSpace } from '@babylonjs/core/Maths/math.constants.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { GetEnvironmentBRDFTexture } from '@babylonjs/core/Misc/brdfTextureTools.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { linearColor } from '../src/look/color.js';
import type { Steps } from '../src/math/steps.js';
import { bumped } from './bump.js';
import { fogged } from './fog.js';
import type { Value } from './formula.js';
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
  named,
  normalize,
  perPixel,
  power,
  smoothstep,
  subtract,
  swizzle,
  system,
  transform,
  uniform,
  wire,
} from './graph.js';
import { INSTANCE_ATTRIBUTES, INSTANCE_FIELDS } from './instance-fields.js';
import { LastBlock } from './last-block.js';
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

const image = (name: string, texture: Texture): ImageSourceBlock =>
  Object.assign(new ImageSourceBlock(name), { texture });

const grey = (level: number): Value => join(level, level, level);

/** A selected piece gets a rim light, which leaves its own material visible. */
function selectionRim(selected: Value, normal: Value, toCamera: Value): Value {
  const facing = abs(dot(normal, normalize(toCamera)));
  const outline = subtract(1, smoothstep(2, 6, divide(facing, max(perPixel(facing), 1e-5))));
  // Flat faces, as on a duct, have no such outline, and show only this wash.
  const wash = mix(0.13, 0.03, smoothstep(0, 0.7, facing));
  const strength = multiply(selected, max(outline, wash));
  return join(...linearColor(SELECTION_COLOR).map((channel) => multiply(strength, channel)));
}

class PipeMaterial extends NodeMaterial {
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
export function* createPipeMaterial(scene: Scene, inputs: PipeMaterialInputs): Steps<NodeMaterial> {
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
  const worldPosition = transform(world, localPosition, 1);
  const worldNormal = transform(world, localNormal, 0);
  const onScreen = transform(viewProjection, worldPosition, 1);
  yield;

  const position = swizzle(worldPosition, 'xyz');
  const normal = normalize(swizzle(worldNormal, 'xyz'));
  const decals = inputs.decals && image('decals', inputs.decals.first);
  const [wear, grain, masks] = (['wear', 'grain', 'masks'] as const).map((name) => image(name, inputs[name]));
  const finishes = image('finishes', inputs.finishes());
  // The table is replaced as it grows.
  Object.defineProperty(finishes, 'texture', { get: inputs.finishes });
  yield;
  const surface = pipeSurface({
    vertex: named(INSTANCE_FIELDS, attributes),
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
    baseColor: join(surface.red, surface.green, surface.blue),
    metallic: surface.metalness,
    roughness: surface.roughness,
    reflection: reflection.reflection,
    ...(relief && {
      perturbedNormal: join(bumped(normal, position, relief.place, relief.heights), 0),
      ambientOcc: relief.occlusion,
    }),
  });

  yield;

  // The block's own sum is already tone-mapped, and glow must be added before that, as glTF viewers do.
  const toCamera = subtract(cameraPosition, position);
  const rim = selectionRim(surface.selected, normal, toCamera);
  const reflected = add(add(lit.diffuseDir, lit.specularDir), add(lit.diffuseInd, lit.specularInd));
  const light = add(surface.emission ? add(rim, surface.emission) : rim, reflected);
  // It is given gamma-space colour, as it passes that straight on in a scene with no image processing.
  const color = power(fogged(max(light, grey(0)), toCamera, scene), grey(ToGammaSpace));
  const { rgb } = wire(new ImageProcessingBlock('toneMapping'), { color });
  yield;

  const outputs = [
    wire(new LastBlock('vertex'), { vector: onScreen }),
    wire(new FragmentOutputBlock('fragment'), { rgb, ...(surface.emission && { glow: surface.emission }) }),
    wire(new ClipPlanesBlock('clipPlanes'), { worldPosition }),
    prePassOutput(scene, { toWorld: inputs.toWorld, view, viewProjection, position, normal, surface }),
  ];
  yield;
  // The lighting block would otherwise load this while the shaders are written.
  yield void GetEnvironmentBRDFTexture(scene);

  const material = new PipeMaterial(decals ? 'pipe-decals' : 'pipes', scene, inputs.toWorld);
  for (const output of outputs) material.addOutputNode(output);
  if (decals) {
    material.onBindObservable.add((mesh) => {
      material.getEffect().setTexture(decals.samplerName, inputs.decals!.pageOf(mesh));
    });
  }
  return material;
}
