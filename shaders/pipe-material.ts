import { FogBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/fogBlock.js';
import { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { ImageProcessingBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { ReflectionBlock } from '@babylonjs/core/Materials/Node/Blocks/PBR/reflectionBlock.js';
import { InstancesBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/instancesBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import { ShadowDepthWrapper } from '@babylonjs/core/Materials/shadowDepthWrapper.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { ToGammaSpace } from '@babylonjs/core/Maths/math.constants.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { linearColor } from '../src/look/color.js';
import { bumped } from './bump.js';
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
  wire,
  type Port,
} from './graph.js';
import { INSTANCE_ATTRIBUTES, INSTANCE_FIELDS, type InstanceField } from './instance-fields.js';
import { LightingBlock } from './lighting-block.js';
import { pipeSurface } from './pipe-surface.js';
import { placeVertex } from './place-vertex.js';

export const SELECTION_COLOR = '#ffa02e';

export interface PipeMaterialInputs {
  wear: Texture;
  grain: Texture;
  masks: Texture;
  /** The environment map to use where the scene has none. */
  environment?: BaseTexture;
  seconds: () => number;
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

/** The physically based node material of thin-instanced pieces. Each instance brings its own size, bend and finish. */
export function createPipeMaterial(scene: Scene, inputs: PipeMaterialInputs): NodeMaterial {
  const { View, ViewProjection, CameraPosition, World } = NodeMaterialSystemValues;
  const attributes = INSTANCE_ATTRIBUTES.map((name) => attribute(name, NodeMaterialBlockConnectionPointTypes.Vector4));
  const [vertex, fragment] = [readFields(attributes), readFields(attributes)];
  const [view, cameraPosition] = [system('view', View), system('cameraPosition', CameraPosition)];

  const world = wire(new InstancesBlock('instances'), { world: system('world', World) }).output;
  const local = placeVertex(vertex);
  const worldPosition = transform(world, local.position, 1).output;
  const worldNormal = transform(world, local.normal, 0).output;
  const onScreen = transform(system('viewProjection', ViewProjection), worldPosition, 1).output;

  const seconds = new InputBlock('seconds', undefined, NodeMaterialBlockConnectionPointTypes.Float);
  seconds.valueCallback = inputs.seconds;
  const normal = normalize(xyzOf(worldNormal));
  const decals = inputs.decals && image('decals', inputs.decals.first);
  const [wear, grain, masks] = (['wear', 'grain', 'masks'] as const).map((name) => image(name, inputs[name]));
  const surface = pipeSurface({ vertex, fragment, seconds: seconds.output, wear, grain, masks, decals });
  const { relief } = surface;

  const reflection = wire(new ReflectionBlock('environment'), { position: local.position, world });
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
      perturbedNormal: withZeroW(bumped(normal, xyzOf(worldPosition), relief.place, relief.height)),
      ambientOcc: relief.occlusion,
    }),
  });

  // The block's own sum is already tone-mapped, and glow must be added before that, as glTF viewers do.
  const rim = selectionRim(fragment.selected, normal, subtract(cameraPosition, xyzOf(worldPosition)));
  const reflected = [lit.diffuseDir, lit.specularDir, lit.diffuseInd, lit.specularInd].reduce((a, b) => add(a, b));
  const light = add(surface.emission ? add(rim, surface.emission) : rim, reflected);
  // It is given gamma-space colour, as it passes that straight on in a scene with no image processing.
  const color = power(max(light, grey(0)), grey(ToGammaSpace));
  const toned = wire(new ImageProcessingBlock('toneMapping'), { color });
  const rgb = wire(new FogBlock('fog'), { worldPosition, view, input: toned.rgb }).output;

  const material = new NodeMaterial(decals ? 'pipe-decals' : 'pipes', scene);
  material.addOutputNode(wire(new VertexOutputBlock('vertex'), { vector: onScreen }));
  material.addOutputNode(
    wire(new FragmentOutputBlock('fragment'), { rgb, ...(surface.emission && { glow: surface.emission }) }),
  );
  // A shadow generator's own shader would draw bends straight.
  material.onBuildObservable.addOnce(() => {
    const remappedVariables = [
      'worldPos',
      worldPosition.associatedVariableName,
      'vNormalW',
      `${worldNormal.associatedVariableName}.xyz`,
      'alpha',
      '1.',
    ];
    material.shadowDepthWrapper = new ShadowDepthWrapper(material, scene, { remappedVariables });
  });
  material.onDisposeObservable.add(() => material.shadowDepthWrapper?.dispose());
  material.build();
  if (decals) {
    material.onBindObservable.add((mesh) => {
      material.getEffect().setTexture(decals.samplerName, inputs.decals!.pageOf(mesh));
    });
  }
  return material;
}
