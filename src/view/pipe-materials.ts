import type { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createPipeMaterial, type PipeMaterialInputs } from '../../shaders/pipe-material.js';
import type { Picture } from '../look/color.js';
import { maskAtlas } from '../look/mask-atlas.js';
import { packPatterns, WEAR_CHANNELS } from '../look/patterns.js';
import type { Steps } from '../math/steps.js';
import { GRAINS } from '../parts/surfaces.js';
import type { OwnEnvironment } from './own-environment.js';
import { heightTexture } from './picture-texture.js';

/** The editor's camera comes closer than a player's, so its patterns have twice the bake's detail. */
const LIVE_DETAIL = 2;

const PICTURES = {
  wear: () => packPatterns(WEAR_CHANNELS, LIVE_DETAIL),
  grain: () => packPatterns(GRAINS, LIVE_DETAIL),
  masks: maskAtlas,
} satisfies Record<string, () => Steps<Picture>>;

type PictureName = keyof typeof PICTURES;

/** The first to be finished is kept, since a frame may need one at once while steps that make it are paused. */
function keepFirst<Key, Value extends { dispose(): void }>(kept: Map<Key, Value>, key: Key, made: Value): Value {
  if (kept.has(key)) made.dispose();
  else kept.set(key, made);
  return kept.get(key)!;
}

/** The two materials that all instances share, and their textures. Each is made in steps, when first needed. */
export class PipeMaterials {
  private readonly textures = new Map<PictureName, Texture>();
  private readonly materials = new Map<'plain' | 'decals', NodeMaterial>();
  private readonly pages = new WeakMap<AbstractMesh, Texture>();

  constructor(
    private readonly scene: Scene,
    private readonly inputs: Omit<PipeMaterialInputs, PictureName | 'decals' | 'environment'>,
    private readonly environment: OwnEnvironment,
  ) {}

  /** The material of pieces that are printed from a page of decals, or of all others. */
  *materialFor(page?: Texture): Steps<NodeMaterial> {
    const kind = page ? 'decals' : 'plain';
    if (this.materials.has(kind)) return this.materials.get(kind)!;
    const material = yield* createPipeMaterial(this.scene, {
      ...this.inputs,
      environment: yield* this.environment.texture(),
      wear: yield* this.texture('wear'),
      grain: yield* this.texture('grain'),
      masks: yield* this.texture('masks'),
      decals: page && { first: page, pageOf: (drawn) => this.pages.get(drawn)! },
    });
    if (keepFirst(this.materials, kind, material) === material) yield material.build();
    return this.materials.get(kind)!;
  }

  /** Says which page of decals a mesh is drawn with. */
  setPage(mesh: AbstractMesh, page: Texture): void {
    this.pages.set(mesh, page);
  }

  dispose(): void {
    for (const material of this.materials.values()) material.dispose(true);
    for (const texture of this.textures.values()) texture.dispose();
  }

  private *texture(name: PictureName): Steps<Texture> {
    if (!this.textures.has(name))
      yield void keepFirst(this.textures, name, yield* heightTexture(yield* PICTURES[name](), this.scene));
    return this.textures.get(name)!;
  }
}
