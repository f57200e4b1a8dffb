import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialBlockTargets } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js';
import { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { NodeMaterialBuildState } from '@babylonjs/core/Materials/Node/nodeMaterialBuildState.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { INSTANCE_ATTRIBUTES } from './instance-fields.js';

/** The attributes that give a piece's scale and its bend. */
export const PLACING_ATTRIBUTES = INSTANCE_ATTRIBUTES.slice(0, 2);

/**
 * A mesh may hold several shapes, this far apart along X. An instance picks one by adding that shape's X to its
 * `bendToward`, and the others shrink to a point.
 */
export const SHAPE_STRIDE = 64;

/**
 * The source of `placePoint` and `placeNormal`, which bend a vertex round its piece's arc, so that one mesh serves every
 * size and angle. The bend is made at true size, and the scale then taken out again, as the instance's matrix puts it
 * back. Both take the vertex's position, the normal if they need it, and the placing attributes.
 */
export function placingFunctions(language: ShaderLanguage): string {
  const isWgsl = language === ShaderLanguage.WGSL;
  const [float, vec2, vec3] = isWgsl ? ['let', 'let', 'let'] : ['float', 'vec2', 'vec3'];
  const heading = (name: string, ...vectors: string[]): string =>
    isWgsl
      ? `fn ${name}(${vectors.map((vector) => `${vector}: vec3f`).join()}, size: vec4f, bend: vec4f) -> vec3f`
      : `vec3 ${name}(${vectors.map((vector) => `vec3 ${vector}`).join()}, vec4 size, vec4 bend)`;
  const nearestShape = (x: string): string => `${SHAPE_STRIDE}.0 * floor(${x} / ${SHAPE_STRIDE}.0 + 0.5)`;
  const picked = `${float} picked = ${nearestShape('bend.y')};`;
  const arc = `
    ${float} turned = unit.z * bend.x;
    ${vec2} toward = vec2(cos(bend.y - picked), sin(bend.y - picked));
    ${vec3} swing = vec3(toward * (1.0 - cos(turned)), sin(turned));`;
  return `
  ${heading('placePoint', 'point')} {
    ${picked}
    if (${nearestShape('point.x')} != picked) { return vec3(0.0); }
    ${vec3} unit = vec3(point.x - picked, point.yz);
    if (bend.x == 0.0) { return unit; }
    ${arc}
    ${vec2} across = unit.xy * size.xy;
    return (vec3(across, 0.0) + swing * (size.z / bend.x - dot(across, toward))) / size.xyz;
  }
  ${heading('placeNormal', 'unit', 'facing')} {
    ${picked}
    ${arc}
    ${vec3} straight = facing / size.xyz;
    return normalize(straight - swing * dot(straight.xy, toward)) / size.xyz;
  }
`;
}

const { Vector3, Vector4 } = NodeMaterialBlockConnectionPointTypes;

/** Calls those functions from a node graph. */
export class PlaceVertexBlock extends NodeMaterialBlock {
  constructor(name: string) {
    super(name, NodeMaterialBlockTargets.Vertex);
    for (const input of ['position', 'normal']) this.registerInput(input, Vector3);
    for (const input of ['size', 'bend']) this.registerInput(input, Vector4);
    for (const output of ['placedPoint', 'placedNormal']) this.registerOutput(output, Vector3);
  }

  protected override _buildBlock(state: NodeMaterialBuildState): this {
    super._buildBlock(state);
    const [position, normal, size, bend] = this.inputs.map((input) => input.associatedVariableName);
    const [placedPoint, placedNormal] = this.outputs.map((output) => state._declareOutput(output));
    state._emitFunction('placeVertex', placingFunctions(state.shaderLanguage), '');
    state.compilationString += `${placedPoint} = placePoint(${position}, ${size}, ${bend});\n`;
    state.compilationString += `${placedNormal} = placeNormal(${position}, ${normal}, ${size}, ${bend});\n`;
    return this;
  }
}
