import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** Given GLSL, the WebGPU engine would download a compiler. */
export const languageOf = (scene: Scene): ShaderLanguage =>
  scene.getEngine().isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL;

export interface ShaderSources {
  vertexSource: string;
  fragmentSource: string;
}
