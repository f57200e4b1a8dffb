import type { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { CHART_UVS, INSTANCE_ATTRIBUTES } from '../../shaders/instance-fields.js';
import { createPipeMaterial, type PipeMaterialInputs } from '../../shaders/pipe-material.js';
import { placeInStockPasses } from '../../shaders/stock-passes.js';
import type { Piece } from '../dress/piece.js';
import { maskAtlas } from '../look/mask-atlas.js';
import { packPatterns, WEAR_CHANNELS } from '../look/patterns.js';
import { finish, type Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { GRAINS } from '../parts/surfaces.js';
import { DecalPages, type DecalPage } from './decal-pages.js';
import { FinishTable } from './finish-table.js';
import { InstancePool } from './instance-pool.js';

import { heightTexture } from './picture-texture.js';
import { chartUvsOf, type InstanceMesh } from './instance-meshes.js';
import { createPipeMesh } from './pipe-mesh.js';

/** The editor's camera comes closer than a player's, so its patterns have twice the bake's detail. */
const LIVE_DETAIL = 2;

/** Paints the masks and patterns that all pipes share, one a step. The first pipe would otherwise paint them all at once. */
export function* paintSharedTextures(): Steps<void> {
  yield* maskAtlas();
  yield* packPatterns([...WEAR_CHANNELS], LIVE_DETAIL);
  yield* packPatterns(GRAINS, LIVE_DETAIL);
}

/** Every pool of a view, with the two materials and the textures that they share. Each is made when first needed. */
export class InstancePools {
  readonly decals: DecalPages;
  readonly finishes: FinishTable;
  private readonly pools = new Map<string, InstancePool>();
  private readonly runs = new Set<InstancePool>();
  private readonly pages = new Map<AbstractMesh, Texture>();
  private patterns?: Pick<PipeMaterialInputs, 'wear' | 'grain' | 'masks'>;
  private material?: NodeMaterial;
  private decalMaterial?: NodeMaterial;

  constructor(
    private readonly root: TransformNode,
    readonly assets: AssetLibrary,
    private readonly inputs: Pick<PipeMaterialInputs, 'environment' | 'seconds'>,
  ) {
    this.decals = new DecalPages(root.getScene());
    this.finishes = new FinishTable(root.getScene(), assets);
  }

  all(): Iterable<InstancePool> {
    return this.pools.values();
  }

  /** Whether a pool holds pipes or ducts, which are large enough to hide a glow behind them. */
  holdsRuns(pool: InstancePool): boolean {
    return this.runs.has(pool);
  }

  poolFor(piece: Piece, shape: InstanceMesh, page?: DecalPage): InstancePool {
    const key = page ? `${shape.key} page ${page.texture.uniqueId}` : shape.key;
    const known = this.pools.get(key);
    if (known) return known;
    const triangles = shape.build();
    const mesh = createPipeMesh(`pipes: ${key}`, triangles, this.root);
    mesh.setVerticesData(CHART_UVS, chartUvsOf(triangles), false, 4);
    mesh.setEnabled(false);
    placeInStockPasses(mesh);
    if (page) {
      this.pages.set(mesh, page.texture);
      this.decalMaterial ??= this.createMaterial({ first: page.texture, pageOf: (drawn) => this.pages.get(drawn)! });
    }
    mesh.material = page ? this.decalMaterial! : (this.material ??= this.createMaterial());
    const pool = new InstancePool(mesh, INSTANCE_ATTRIBUTES);
    this.pools.set(key, pool);
    if ('profile' in piece && (piece.profile === 'round' || piece.profile === 'duct')) this.runs.add(pool);
    return pool;
  }

  upload(): void {
    this.decals.upload();
    this.finishes.upload();
    for (const pool of this.all()) pool.upload();
  }

  dispose(): void {
    for (const { mesh } of this.all()) mesh.dispose();
    this.pools.clear();
    for (const material of [this.material, this.decalMaterial]) material?.dispose(true);
    for (const texture of Object.values(this.patterns ?? {})) texture.dispose();
    this.decals.dispose();
    this.finishes.dispose();
  }

  private createMaterial(decals?: PipeMaterialInputs['decals']): NodeMaterial {
    const scene = this.root.getScene();
    this.patterns ??= {
      wear: heightTexture(finish(packPatterns(WEAR_CHANNELS, LIVE_DETAIL)), scene),
      grain: heightTexture(finish(packPatterns(GRAINS, LIVE_DETAIL)), scene),
      masks: heightTexture(finish(maskAtlas()), scene),
    };
    return createPipeMaterial(scene, {
      ...this.inputs,
      ...this.patterns,
      finishes: () => this.finishes.texture,
      decals,
    });
  }
}
