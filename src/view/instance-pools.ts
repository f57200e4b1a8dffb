import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { CHART_UVS, INSTANCE_ATTRIBUTES } from '../../shaders/instance-fields.js';
import type { PipeMaterialInputs } from '../../shaders/pipe-material.js';
import { placeInStockPasses } from '../../shaders/stock-passes.js';
import type { Piece } from '../dress/piece.js';
import type { Chart } from '../look/charts.js';
import { finish } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { DecalPages, type DecalPage } from './decal-pages.js';
import { FinishTable } from './finish-table.js';
import { asCasting, chartUvsOf, type InstanceMesh } from './instance-meshes.js';
import { InstancePool } from './instance-pool.js';
import { PipeMaterials } from './pipe-materials.js';
import { createPipeMesh } from './pipe-mesh.js';

/** Every pool of a view, with what they share. Each is made when first needed. */
export class InstancePools {
  readonly decals: DecalPages;
  readonly finishes: FinishTable;
  readonly materials: PipeMaterials;
  private readonly pools = new Map<string, InstancePool>();
  private readonly runs = new Set<InstancePool>();

  constructor(
    private readonly root: TransformNode,
    readonly assets: AssetLibrary,
    inputs: Pick<PipeMaterialInputs, 'environment' | 'seconds'>,
  ) {
    this.decals = new DecalPages(root.getScene());
    this.finishes = new FinishTable(root.getScene(), assets);
    this.materials = new PipeMaterials(root.getScene(), {
      ...inputs,
      finishes: () => this.finishes.texture,
      toWorld: () => root.getWorldMatrix(),
    });
  }

  /** How many pools have instances. */
  get inUse(): number {
    return [...this.all()].filter(({ isEmpty }) => !isEmpty).length;
  }

  all(): Iterable<InstancePool> {
    return this.pools.values();
  }

  /** Whether a pool holds pipes or ducts, which are large enough to hide a glow behind them. */
  holdsRuns(pool: InstancePool): boolean {
    return this.runs.has(pool);
  }

  poolFor(piece: Piece, plain: InstanceMesh, chart?: Chart, page?: DecalPage): InstancePool {
    const shape = chart === 'casting' ? asCasting(plain) : plain;
    const key = page ? `${shape.key} page ${page.texture.uniqueId}` : shape.key;
    const known = this.pools.get(key);
    if (known) return known;
    const triangles = shape.build();
    const mesh = createPipeMesh(`pipes: ${key}`, triangles, this.root);
    mesh.setVerticesData(CHART_UVS, chartUvsOf(triangles), false, 4);
    mesh.setEnabled(false);
    placeInStockPasses(mesh);
    if (page) this.materials.setPage(mesh, page.texture);
    mesh.material = finish(this.materials.materialFor(page?.texture));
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
    for (const shared of [this.materials, this.decals, this.finishes]) shared.dispose();
  }
}
