import type { LevelMesh } from '../level/level.js';
import { isBarrier } from '../project/level-entry.js';
import { meshBounds } from '../level/mesh-bounds.js';
import type { Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import { Caster } from './caster.js';
import { chunksOf, type Chunk } from './chunks.js';
import type { Havok } from './havok.js';
import { MeshShapes } from './mesh-shapes.js';
import { Probes } from './probes.js';
import { SolidTester } from './solid-tester.js';
import { CollisionLayer, type HavokResources } from './layer.js';

/** Whether a mesh belongs to each kind of layer, for a pipe that avoids some types. */
const LAYER_FILTERS = {
  everything: () => true,
  obstacles: ({ tag, type }, types) =>
    tag !== 'PipeWall' && (types.includes(type) || (isBarrier(type) && types.length > 0)),
  surfaces: ({ tag, type }, types) => tag !== 'PipeWall' && !isBarrier(type) && types.includes(type),
  walls: ({ tag, type }, types) => tag === 'PipeWall' && types.includes(type),
} satisfies Record<string, (mesh: LevelMesh, types: readonly string[]) => boolean>;

type LayerKind = keyof typeof LAYER_FILTERS;

interface KeptLayer {
  kind: LayerKind;
  types: readonly string[];
  layer: CollisionLayer;
}

function addTo({ kind, types, layer }: KeptLayer, meshes: readonly LevelMesh[]): void {
  for (const mesh of meshes) if (LAYER_FILTERS[kind](mesh, types)) layer.add(mesh);
}

const blocksPipes = ({ tag, type }: LevelMesh): boolean => tag !== 'PipeIgnore' && type !== 'pawn';

const isSameMesh = (a: LevelMesh, b: LevelMesh): boolean =>
  a.geometry === b.geometry &&
  a.tag === b.tag &&
  a.title === b.title &&
  a.type === b.type &&
  a.matrix.every((value, i) => value === b.matrix[i]);

/** The level on Havok, as the layers that routing and dressing ask about. */
export class CollisionWorld {
  readonly solids: SolidTester;
  /** The level as it was last given, with the meshes that pipes pass through. */
  placed: readonly LevelMesh[] = [];
  /** The meshes that pipes collide with. The list is replaced whenever the level is. */
  level: readonly LevelMesh[] = [];
  private readonly resources: HavokResources;
  private layers: KeptLayer[] = [];
  private meshes = new Map<string, LevelMesh>();
  private hasKeepOut = false;

  constructor(havok: Havok) {
    this.resources = {
      havok,
      caster: new Caster(havok),
      probes: new Probes(havok),
      shapes: new MeshShapes(havok),
      buildMs: 0,
    };
    this.solids = new SolidTester(this.resources);
  }

  get probes(): Probes {
    return this.resources.probes;
  }

  /** Running totals since the world was made. */
  get totals(): { casts: number; buildMs: number; trianglesBuilt: number } {
    const { caster, buildMs, shapes } = this.resources;
    return { casts: caster.count, buildMs, trianglesBuilt: shapes.trianglesBuilt };
  }

  /** Replaces the level, and returns the bounds of every mesh that came, went or changed. */
  setLevel(meshes: readonly LevelMesh[]): Bounds[] {
    const next = new Map<string, LevelMesh>();
    const added: LevelMesh[] = [];
    const gone = new Set(this.meshes.values());
    for (const mesh of meshes.filter(blocksPipes)) {
      let key = `${mesh.level} ${mesh.name}`;
      if (next.has(key)) key += ` ${next.size}`;
      const old = this.meshes.get(key);
      const isKept = old !== undefined && isSameMesh(old, mesh);
      next.set(key, isKept ? old : mesh);
      if (isKept) gone.delete(old);
      else added.push(mesh);
    }
    [this.meshes, this.level, this.placed] = [next, [...next.values()], meshes];
    this.hasKeepOut = meshes.some(({ type }) => isBarrier(type));
    for (const kept of this.layers) {
      if (gone.size > 0) kept.layer.remove((mesh) => gone.has(mesh));
      addTo(kept, added);
    }
    if (gone.size > 0) {
      // A mesh that is being dragged comes straight back, and must not wait for its shape again.
      const geometries = new Set(meshes.map(({ geometry }) => geometry));
      const stillUsed = [...gone].filter(({ geometry }) => geometries.has(geometry));
      const moved = new Set(stillUsed.flatMap(({ geometry }) => chunksOf(geometry)));
      this.resources.shapes.releaseUnused((chunk) => moved.has(chunk));
    }
    return [...gone, ...added].map(meshBounds);
  }

  /** Builds one shape ahead of the query that would build it along with all its neighbours. */
  buildShape(mesh: LevelMesh, chunk: Chunk): void {
    this.resources.shapes.take(mesh, chunk).release();
  }

  /** Frees the probes' shapes once there are many. Call it only while no probe is in use. */
  trimProbes(): void {
    const { probes, caster } = this.resources;
    if (!probes.hasTooMany) return;
    probes.dispose();
    // A new shape may get the id of an old one.
    caster.forget();
  }

  /** Every mesh that a piece must not touch. */
  everything(): CollisionLayer {
    return this.layer('everything', []);
  }

  /** The meshes of these types that a route must go round. */
  obstacles(types: readonly string[]): CollisionLayer {
    return this.layer('obstacles', types);
  }

  /** `obstacles` without keep-out boxes and sky, which are no floor to walk on and no wall to follow. Nothing, if there are none. */
  surfaces(types: readonly string[]): CollisionLayer | undefined {
    return this.hasKeepOut ? this.layer('surfaces', types) : undefined;
  }

  /** The meshes that a route may pass through square on. */
  walls(types: readonly string[]): CollisionLayer {
    return this.layer('walls', types);
  }

  dispose(): void {
    const { caster, probes, shapes } = this.resources;
    for (const { layer } of this.layers) layer.dispose();
    this.layers = [];
    this.solids.dispose();
    shapes.releaseUnused();
    probes.dispose();
    caster.dispose();
  }

  private layer(kind: LayerKind, types: readonly string[]): CollisionLayer {
    for (const kept of this.layers) if (kept.kind === kind && isEqual(kept.types, types)) return kept.layer;
    const began = performance.now();
    const kept = { kind, types: [...types], layer: new CollisionLayer(this.resources) };
    this.layers.push(kept);
    addTo(kept, this.level);
    this.resources.buildMs += performance.now() - began;
    return kept.layer;
  }
}
