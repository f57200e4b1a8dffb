import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { ShaderSources } from './shader-language.js';

const vertexSource = /* glsl */ `
precision highp float;
attribute vec3 position;
attribute vec4 world0; // from, width
attribute vec4 world1; // to
attribute vec4 world2; // colour
uniform mat4 viewProjection;
uniform vec2 halfScreen;
varying vec4 vColor;
varying vec4 vShape; // pixels along, pixels across, length, radius

void main() {
  vec4 from = viewProjection * vec4(world0.xyz, 1.0);
  vec4 to = viewProjection * vec4(world1.xyz, 1.0);
  float fromAhead = from.z + from.w, toAhead = to.z + to.w;
  if (fromAhead < 0.0 && toAhead < 0.0) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
  if (fromAhead < 0.0) from = mix(from, to, fromAhead / (fromAhead - toAhead));
  else if (toAhead < 0.0) to = mix(to, from, toAhead / (toAhead - fromAhead));

  vec2 start = from.xy / from.w * halfScreen;
  vec2 run = to.xy / to.w * halfScreen - start;
  float span = length(run), radius = world0.w / 2.0;
  vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
  vec2 corner = position.xy * (radius + 1.0) + vec2(max(position.x, 0.0) * span, 0.0);
  gl_Position = vec4((start + along * corner.x + vec2(-along.y, along.x) * corner.y) / halfScreen, 0.0, 1.0);
  vColor = world2;
  vShape = vec4(corner, span, radius);
}`;

const fragmentSource = /* glsl */ `
precision highp float;
varying vec4 vColor;
varying vec4 vShape;

void main() {
  float gap = length(vec2(vShape.x - clamp(vShape.x, 0.0, vShape.z), vShape.y));
  gl_FragColor = vec4(vColor.rgb, vColor.a * clamp(vShape.w + 0.5 - gap, 0.0, 1.0));
}`;

const wgslVertex = /* wgsl */ `
attribute position: vec3f;
attribute world0: vec4f;
attribute world1: vec4f;
attribute world2: vec4f;
uniform viewProjection: mat4x4f;
uniform halfScreen: vec2f;
varying vColor: vec4f;
varying vShape: vec4f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  var head = uniforms.viewProjection * vec4f(vertexInputs.world0.xyz, 1.0);
  var tail = uniforms.viewProjection * vec4f(vertexInputs.world1.xyz, 1.0);
  let isBehind = head.z < 0.0 && tail.z < 0.0;
  if (head.z < 0.0) { head = mix(head, tail, head.z / (head.z - tail.z)); }
  else if (tail.z < 0.0) { tail = mix(tail, head, tail.z / (tail.z - head.z)); }

  let start = head.xy / head.w * uniforms.halfScreen;
  let run = tail.xy / tail.w * uniforms.halfScreen - start;
  let span = length(run);
  let radius = vertexInputs.world0.w / 2.0;
  let along = select(vec2f(1.0, 0.0), run / span, span > 0.001);
  let corner = vertexInputs.position.xy * (radius + 1.0) + vec2f(max(vertexInputs.position.x, 0.0) * span, 0.0);
  let place = (start + along * corner.x + vec2f(-along.y, along.x) * corner.y) / uniforms.halfScreen;
  vertexOutputs.position = select(vec4f(place, 0.5, 1.0), vec4f(2.0, 2.0, 2.0, 1.0), isBehind);
  vertexOutputs.vColor = vertexInputs.world2;
  vertexOutputs.vShape = vec4f(corner, span, radius);
}`;

const wgslFragment = /* wgsl */ `
varying vColor: vec4f;
varying vShape: vec4f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let gap = length(vec2f(input.vShape.x - clamp(input.vShape.x, 0.0, input.vShape.z), input.vShape.y));
  fragmentOutputs.color = vec4f(input.vColor.rgb, input.vColor.a * clamp(input.vShape.w + 0.5 - gap, 0.0, 1.0));
}`;

/** Draws each thin instance of a square as a line with round ends, whose width is in pixels. */
export const strokeShader = (language: ShaderLanguage): ShaderSources =>
  language === ShaderLanguage.WGSL
    ? { vertexSource: wgslVertex, fragmentSource: wgslFragment }
    : { vertexSource, fragmentSource };
