import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { CHART_UVS, INSTANCE_ATTRIBUTES } from '../../shaders/instance-fields.js';
import { SHAPE_STRIDE } from '../../shaders/place-vertex.js';
import { placeInStockPasses } from '../../shaders/stock-passes.js';
import type { Piece } from '../dress/piece.js';
import type { Chart } from '../look/charts.js';
import { finish } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { DecalPages, type DecalPage } from './decal-pages.js';
import { FinishTable } from './finish-table.js';
import { asCasting, type InstanceMesh } from './instance-meshes.js';
import { InstancePool } from './instance-pool.js';
import { FIELD_AT } from './instance-record.js';
import { MovingFinishes } from './moving-finishes.js';
import type { OwnEnvironment } from './own-environment.js';
import { PipeMaterials } from './pipe-materials.js';
import { createPipeMesh } from './pipe-mesh.js';
import { cheapestPair, poolMeshOf, sharedMesh, type PoolMesh } from './shared-mesh.js';

/** Where the instances of one shape go. */
export interface Berth {
  pool: InstancePool;
  /** How far along X the shape lies in that pool's mesh. */
  shift: number;
}

interface Contents {
  /** One for each shape in the mesh. */
  keys: string[];
  triangles: PoolMesh;
  page?: DecalPage;
  holdsRuns: boolean;
}

/** Every pool of a view, with what they share. Each is made when first needed. */
export class InstancePools {
  readonly decals: DecalPages;
  readonly finishes: FinishTable;
  readonly materials: PipeMaterials;
  private readonly moving: MovingFinishes;
  private readonly pools = new Map<InstancePool, Contents>();
  private readonly berths = new Map<string, Berth>();

  constructor(
    private readonly root: TransformNode,
    readonly assets: AssetLibrary,
    environment: OwnEnvironment,
    seconds: () => number,
  ) {
    this.decals = new DecalPages(root.getScene());
    this.finishes = new FinishTable(root.getScene(), assets);
    this.moving = new MovingFinishes(this.finishes);
    const inputs = { seconds, finishes: () => this.finishes.texture, toWorld: () => root.getWorldMatrix() };
    this.materials = new PipeMaterials(root.getScene(), inputs, environment);
  }

  all(): Iterable<InstancePool> {
    return this.pools.keys();
  }

  /** Runs are large enough to hide a glow behind them. Fittings hide little, and would double the draw calls. */
  isInHalo(pool: InstancePool): boolean {
    return pool.glowing > 0 || this.pools.get(pool)!.holdsRuns;
  }

  berthFor(piece: Piece, plain: InstanceMesh, chart?: Chart, page?: DecalPage): Berth {
    const shape = chart === 'casting' ? asCasting(plain) : plain;
    const key = page ? `${shape.key} page ${page.texture.uniqueId}` : shape.key;
    if (!this.berths.has(key)) {
      const holdsRuns = 'profile' in piece && (piece.profile === 'round' || piece.profile === 'duct');
      this.create({ keys: [key], triangles: poolMeshOf(shape.build()), page, holdsRuns });
    }
    return this.berths.get(key)!;
  }

  /** Merges pools until they take no more than some draw calls. The picture stays the same. */
  mergeDownTo(drawCalls: number, hasHalo: boolean): void {
    for (;;) {
      const used = [...this.pools].filter(([pool]) => pool.count > 0);
      if (used.length + (hasHalo ? used.filter(([pool]) => this.isInHalo(pool)).length : 0) <= drawCalls) return;
      const loads = used.map(([pool, { triangles, page }]) => {
        return { kind: page ?? this.isInHalo(pool), instances: pool.count, indices: triangles.indices.length };
      });
      const pair = cheapestPair(loads);
      if (!pair) return;
      this.merge(used[pair[0]][0], used[pair[1]][0]);
    }
  }

  /** Drops the merged pools, so every instance must be placed again. */
  unmerge(): void {
    for (const [pool, { keys }] of this.pools) if (keys.length > 1) this.drop(pool);
  }

  upload(): void {
    this.moving.update(this.all(), this.root.getWorldMatrix().asArray());
    this.decals.upload();
    this.finishes.upload();
    for (const pool of this.all()) pool.upload();
  }

  dispose(): void {
    for (const pool of this.all()) this.drop(pool);
    for (const shared of [this.materials, this.decals, this.finishes]) shared.dispose();
  }

  private create(contents: Contents): InstancePool {
    const { keys, triangles, page } = contents;
    const mesh = createPipeMesh(`pipes: ${keys.join(', ')}`, triangles, this.root);
    mesh.setVerticesData(CHART_UVS, triangles.chartUvs, false, 4);
    mesh.setEnabled(false);
    placeInStockPasses(mesh);
    if (page) this.materials.setPage(mesh, page.texture);
    mesh.material = finish(this.materials.materialFor(page?.texture));
    const pool = new InstancePool(mesh, INSTANCE_ATTRIBUTES);
    this.pools.set(pool, contents);
    keys.forEach((key, i) => this.berths.set(key, { pool, shift: i * SHAPE_STRIDE }));
    return pool;
  }

  private merge(firstPool: InstancePool, secondPool: InstancePool): void {
    const [first, second] = [this.drop(firstPool), this.drop(secondPool)];
    const triangles = sharedMesh(first.triangles, second.triangles, first.keys.length);
    const [keys, holdsRuns] = [[...first.keys, ...second.keys], first.holdsRuns || second.holdsRuns];
    const pool = this.create({ keys, triangles, page: first.page, holdsRuns });
    pool.takeFrom(firstPool);
    for (const { record } of pool.takeFrom(secondPool)) record[FIELD_AT.bendToward] += first.keys.length * SHAPE_STRIDE;
  }

  private drop(pool: InstancePool): Contents {
    const contents = this.pools.get(pool)!;
    for (const key of contents.keys) this.berths.delete(key);
    this.pools.delete(pool);
    pool.mesh.dispose();
    return contents;
  }
}
