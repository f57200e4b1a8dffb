import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { ShaderSources } from './shader-language.js';

export const SEARCH_UNIFORMS =
  'view projection firstColor lastColor count dotMetres screenHeight pixelRatio sectionMin sectionMax'.split(' ');

export const SQUARE_VERTICES = 6;

const vertexSource = /* glsl */ `
precision highp float;
attribute vec3 position;
uniform mat4 view, projection;
uniform vec3 firstColor, lastColor;
uniform float count, dotMetres, screenHeight, pixelRatio;
varying vec3 vColor, vPlace;

void main() {
  gl_Position = projection * view * vec4(position, 1.0);
  float pixels = dotMetres * projection[1][1] * screenHeight / (2.0 * gl_Position.w);
  gl_PointSize = clamp(pixels, 1.5 * pixelRatio, 6.0 * pixelRatio);
  vColor = mix(firstColor, lastColor, float(gl_VertexID) / count);
  vPlace = position;
}`;

const fragmentSource = /* glsl */ `
precision highp float;
uniform vec3 sectionMin, sectionMax;
varying vec3 vColor, vPlace;

void main() {
  if (clamp(vPlace, sectionMin, sectionMax) != vPlace) discard;
  gl_FragColor = vec4(vColor, 1.0);
}`;

const wgslSquare = /* wgsl */ `
  let pixels = uniforms.dotMetres * uniforms.projection[1][1] * uniforms.screenHeight / (2.0 * place.w);
  let half = clamp(pixels, 1.5 * uniforms.pixelRatio, 6.0 * uniforms.pixelRatio) / uniforms.screenHeight;
  let corner = vec2f(f32(vertexInputs.vertexIndex % 2u), f32((vertexInputs.vertexIndex + 1u) % 6u / 3u)) * 2.0 - 1.0;
  let aspect = vec2f(uniforms.projection[0][0] / uniforms.projection[1][1], 1.0);
  place += vec4f(corner * aspect * half * place.w, 0.0, 0.0);`;

const wgslVertex = (drawsSquares: boolean): string => /* wgsl */ `
attribute position: vec3f;
uniform view: mat4x4f;
uniform projection: mat4x4f;
uniform firstColor: vec3f;
uniform lastColor: vec3f;
uniform count: f32;
uniform dotMetres: f32;
uniform screenHeight: f32;
uniform pixelRatio: f32;
varying vColor: vec3f;
varying vPlace: vec3f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  var place = uniforms.projection * uniforms.view * vec4f(vertexInputs.position, 1.0);
  ${drawsSquares ? wgslSquare : ''}
  vertexOutputs.position = place;
  let index = f32(vertexInputs.${drawsSquares ? 'instanceIndex' : 'vertexIndex'});
  vertexOutputs.vColor = mix(uniforms.firstColor, uniforms.lastColor, index / uniforms.count);
  vertexOutputs.vPlace = vertexInputs.position;
}`;

const wgslFragment = /* wgsl */ `
uniform sectionMin: vec3f;
uniform sectionMax: vec3f;
varying vColor: vec3f;
varying vPlace: vec3f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  if (any(clamp(input.vPlace, uniforms.sectionMin, uniforms.sectionMax) != input.vPlace)) { discard; }
  fragmentOutputs.color = vec4f(input.vColor, 1.0);
}`;

/** Draws points or lines whose colour changes from the first to the last. */
export const searchShader = (language: ShaderLanguage, drawsSquares: boolean): ShaderSources =>
  language === ShaderLanguage.WGSL
    ? { vertexSource: wgslVertex(drawsSquares), fragmentSource: wgslFragment }
    : { vertexSource, fragmentSource };
