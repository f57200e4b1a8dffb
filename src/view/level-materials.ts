import { Material } from '@babylonjs/core/Materials/material.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CustomMaterial } from '@babylonjs/materials/custom/customMaterial.js';
import type { LevelImage } from '../level/level.js';
import type { Bounds } from '../math/bounds.js';
import type { BatchMaterial } from './level-batches.js';
import { createLitMaterial } from './lit-material.js';
import { KEEP_OUT_MATERIAL } from './level-batches.js';

/** The default colour is light and warm, so that bare steel stands out from it. */
const CLAY = new Color3(0.92, 0.89, 0.84);
/** How much of the default colour is mixed into others, so that a black wall still shows its shape. */
const CLAY_SHARE = 0.5;
const CUT_COLOR = Color3.FromHexString('#1f8fff');
/** Glass blocks pipes too, so it must not vanish. */
const MIN_ALPHA = 0.25;

// Each triangle is shaded flat from its own slope, so a level needs neither normals nor a consistent winding.
// No two axes get the same light, and what is farther is darker. Plain surfaces carry lines a metre apart, and
// parallel ones differ a little in tone, so that a crate stands out from the wall behind it.
const SHADING = /* glsl */ `
vec3 facing = normalize(cross(dFdx(vPositionW), dFdy(vPositionW)));
vec3 share = facing * facing;
float light = dot(share, mix(vec3(0.68, 0.6, 0.8), vec3(0.72, 1.0, 0.86), step(0.0, facing)));
vec3 surface = baseColor.rgb * diffuseColor;
#ifndef DIFFUSE
  vec3 pixel = fwidth(vPositionW) + 1e-6;
  vec3 line = clamp(1.0 - abs(fract(vPositionW - 0.5) - 0.5) / pixel, 0.0, 1.0);
  line *= (1.0 - smoothstep(0.05, 0.25, pixel)) * (1.0 - smoothstep(0.5, 0.8, share));
  surface *= 1.0 - 0.22 * max(line.x, max(line.y, line.z));
  float offset = dot(share, vPositionW), isSquare = smoothstep(0.97, 1.0, max(share.x, max(share.y, share.z)));
  surface *= 1.0 + isSquare * (0.04 * sin(offset * 2.3) + 0.03 * sin(offset * 9.7));
  surface *= 1.0 + share.x * vec3(-0.04, 0.0, 0.06) + share.y * vec3(0.02, 0.0, -0.04);
#endif
float depth = sqrt(clamp(dot(vec4(vPositionW, 1.0), depthRamp), 0.0, 1.0));
color.rgb = mix(surface * light, vec3(0.13, 0.15, 0.19), 0.42 * depth);
`;

/** The look of levels: a Babylon material for each of the file's, all on one shader. */
export class LevelMaterials {
  /** Its dot product with a world position and 1 rises from 0 at the level's nearest point to 1 at its farthest. */
  readonly depthRamp = Vector4.Zero();
  private readonly materials = new Map<BatchMaterial, StandardMaterial>();
  private readonly textures = new Map<LevelImage, Texture>();
  private planes: Plane[] = [];

  /** For the lines where a section cuts the level. */
  readonly cut;

  constructor(private readonly scene: Scene) {
    this.cut = new StandardMaterial('level-cut', scene);
    this.cut.disableLighting = true;
    this.cut.emissiveColor = CUT_COLOR;
    this.cut.fillMode = Material.LineListDrawMode;
  }

  get(source: BatchMaterial): Material {
    if (!this.materials.has(source)) this.materials.set(source, this.create(source));
    return this.materials.get(source)!;
  }

  setSection(section: Bounds | undefined): void {
    this.planes = !section
      ? []
      : [0, 1, 2].flatMap((axis) => [
          Plane.FromArray([0, 0, 0, -section.max[axis]].with(axis, 1)),
          Plane.FromArray([0, 0, 0, section.min[axis]].with(axis, -1)),
        ]);
    for (const material of [this.cut, ...this.materials.values()]) this.clip(material);
  }

  /** Frees unused materials and textures. Those of generated levels are kept, because sliders reuse them. */
  keepOnly(used: ReadonlySet<BatchMaterial>): void {
    const images = new Set([...used].map((source) => (typeof source === 'object' ? source.image : undefined)));
    for (const [source, material] of this.materials)
      if (typeof source !== 'string' && !used.has(source) && this.materials.delete(source)) material.dispose();
    for (const [image, texture] of this.textures)
      if (!images.has(image) && this.textures.delete(image)) texture.dispose();
  }

  private clip(material: Material): void {
    [
      material.clipPlane,
      material.clipPlane2,
      material.clipPlane3,
      material.clipPlane4,
      material.clipPlane5,
      material.clipPlane6,
    ] = this.planes;
  }

  private create(source: BatchMaterial): StandardMaterial {
    if (typeof source === 'string') {
      const lit = createLitMaterial(source, this.scene);
      this.clip(lit);
      return lit;
    }
    const material = new CustomMaterial('level', this.scene);
    // Each would otherwise compile a copy of the shader under a name of its own.
    material._createdShaderName = 'level';
    material.AddUniform('depthRamp', 'vec4', this.depthRamp).Fragment_Before_FragColor(SHADING);
    material.disableLighting = true;
    material.backFaceCulling = false;
    material.diffuseColor = CLAY;
    this.clip(material);
    if (!source) return material;

    const color = Color3.FromArray(source.color).toGammaSpace();
    material.diffuseColor = source.image || source === KEEP_OUT_MATERIAL ? color : Color3.Lerp(color, CLAY, CLAY_SHARE);
    material.diffuseTexture = source.image ? this.textureOf(source.image) : null;
    material.useAlphaFromDiffuseTexture = source.alphaMode !== 'opaque';
    material.transparencyMode = {
      opaque: Material.MATERIAL_OPAQUE,
      mask: Material.MATERIAL_ALPHATEST,
      blend: Material.MATERIAL_ALPHABLEND,
    }[source.alphaMode];
    if (source.alphaMode !== 'opaque' && material.diffuseTexture) material.diffuseTexture.hasAlpha = true;
    if (source.alphaMode === 'blend') material.alpha = Math.max(source.color[3], MIN_ALPHA);
    // A merged batch cannot be sorted, and exporters call many solid things blended.
    material.forceDepthWrite = source !== KEEP_OUT_MATERIAL;
    return material;
  }

  private textureOf(image: LevelImage): Texture {
    if (this.textures.has(image)) return this.textures.get(image)!;
    const texture = new Texture(`data:level-image-${this.scene.getUniqueId()}`, this.scene, {
      buffer: image.bytes,
      mimeType: image.mimeType,
      invertY: false,
      onError: () => {
        for (const material of this.materials.values())
          if (material.diffuseTexture === texture) material.diffuseTexture = null;
      },
    });
    this.textures.set(image, texture);
    return texture;
  }
}
