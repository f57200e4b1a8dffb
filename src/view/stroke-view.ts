import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Stroke } from './strokes.js';

/** A stroke's data is packed into the sixteen numbers of a thin instance's matrix. */
const FLOATS = 16;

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

/** Draws strokes over everything else in a scene, in order and in one draw call. */
export class StrokeView {
  readonly mesh;
  private readonly restoring;
  private records = new Float32Array(0);

  constructor(scene: Scene) {
    const uniforms = ['viewProjection', 'halfScreen'];
    const options = { attributes: ['position'], uniforms, needAlphaBlending: true };
    const material = new ShaderMaterial('strokes', scene, { vertexSource, fragmentSource }, options);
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
