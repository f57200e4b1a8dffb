import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { languageOf } from '../../shaders/shader-language.js';
import { strokeShader } from '../../shaders/stroke-shader.js';
import type { Stroke } from './strokes.js';

/** A stroke's data is packed into the sixteen numbers of a thin instance's matrix. */
const FLOATS = 16;

/** Draws strokes over everything else in a scene, in order and in one draw call. */
export class StrokeView {
  readonly mesh;
  private readonly restoring;
  private records = new Float32Array(0);

  constructor(scene: Scene) {
    const uniforms = ['viewProjection', 'halfScreen'];
    const options = { attributes: ['position'], uniforms, needAlphaBlending: true, shaderLanguage: languageOf(scene) };
    const material = new ShaderMaterial('strokes', scene, strokeShader(options.shaderLanguage), options);
    material.backFaceCulling = false;
    material.depthFunction = Constants.ALWAYS;
    material.onBindObservable.add(() => {
      const engine = scene.getEngine();
      const half = engine.getHardwareScalingLevel() / 2;
      material.getEffect().setFloat2('halfScreen', engine.getRenderWidth() * half, engine.getRenderHeight() * half);
    });
    this.mesh = CreatePlane('strokes', { size: 2 }, scene);
    this.mesh.material = material;
    this.mesh.isPickable = false;
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSyncBoundingInfo = true;
    this.show([]);
    // After a lost context, Babylon restores a partly updated buffer as empty.
    this.restoring = scene
      .getEngine()
      .onContextRestoredObservable.add(() => this.mesh.thinInstanceBufferUpdated('matrix'));
  }

  show(strokes: readonly Stroke[]): void {
    if (this.records.length <= strokes.length * FLOATS) {
      this.records = new Float32Array(2 * (strokes.length + 1) * FLOATS);
      this.mesh.thinInstanceSetBuffer('matrix', this.records, FLOATS, false);
    }
    const colors = new Map<string, number[]>();
    strokes.forEach(({ from, to, color, width }, index) => {
      if (!colors.has(color)) colors.set(color, Color4.FromHexString(color).asArray());
      this.records.set([...from, width, ...to, 0, ...colors.get(color)!], index * FLOATS);
    });
    this.mesh.isVisible = strokes.length > 0;
    this.mesh.thinInstanceCount = Math.max(strokes.length, 1);
    this.mesh.thinInstanceBufferUpdated('matrix');
  }

  dispose(): void {
    this.restoring.remove();
    this.mesh.dispose(false, true);
  }
}
