import type { LevelMesh } from '../level/level.js';
import { KEEP_OUT } from '../project/level-entry.js';
import { meshBounds } from '../level/mesh-bounds.js';
import type { Bounds } from '../math/bounds.js';
import { Caster } from './caster.js';
import { chunksOf } from './chunks.js';
import type { Havok } from './havok.js';
import { MeshShapes } from './mesh-shapes.js';
import { Probes } from './probes.js';
import { SolidTester } from './solid-tester.js';
import { Space, type Workshop } from './space.js';

type MeshFilter = (mesh: LevelMesh) => boolean;

const MAX_NEAR_TRIANGLES = 32;

const blocksPipes: MeshFilter = ({ tag, type }) => tag !== 'PipeIgnore' && type !== 'pawn';

const isSameMesh = (a: LevelMesh, b: LevelMesh): boolean =>
  a.geometry === b.geometry &&
  a.tag === b.tag &&
  a.type === b.type &&
  a.matrix.every((value, i) => value === b.matrix[i]);

/** The level on Havok, as the spaces that routing and dressing ask about. */
export class CollisionWorld {
  readonly solids: SolidTester;
  private readonly workshop: Workshop;
  private readonly spaces = new Map<string, { space: Space; holds: MeshFilter }>();
  private meshes = new Map<string, LevelMesh>();
  private hasKeepOut = false;

  constructor(havok: Havok) {
    this.workshop = {
      havok,
      caster: new Caster(havok),
      probes: new Probes(havok),
      shapes: new MeshShapes(havok),
      collector: havok.HP_QueryCollector_Create(MAX_NEAR_TRIANGLES)[1],
      buildMs: 0,
    };
    this.solids = new SolidTester(this.workshop);
  }

  get probes(): Probes {
    return this.workshop.probes;
  }

  /** Running totals since the world was made. */
  get totals(): { casts: number; buildMs: number; trianglesBuilt: number } {
    const { caster, buildMs, shapes } = this.workshop;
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
    this.meshes = next;
    this.hasKeepOut = meshes.some(({ type }) => type === KEEP_OUT);
    for (const { space, holds } of this.spaces.values()) {
      if (gone.size > 0) space.remove((mesh) => gone.has(mesh));
      for (const mesh of added.filter(holds)) space.add(mesh);
    }
    if (gone.size > 0) {
      // A mesh that is being dragged comes straight back, and must not wait for its shape again.
      const geometries = new Set(meshes.map(({ geometry }) => geometry));
      const stillUsed = [...gone].filter(({ geometry }) => geometries.has(geometry));
      const moved = new Set(stillUsed.flatMap(({ geometry }) => chunksOf(geometry)));
      this.workshop.shapes.sweepUp((chunk) => moved.has(chunk));
    }
    return [...gone, ...added].map(meshBounds);
  }

  /** Every mesh that a piece must not touch. */
  everything(): Space {
    return this.space('everything', () => true);
  }

  /** The meshes of these types that a route must go round. */
  obstacles(types: readonly string[]): Space {
    return this.space(
      `round ${JSON.stringify(types)}`,
      ({ tag, type }) => tag !== 'PipeWall' && (types.includes(type) || (type === KEEP_OUT && types.length > 0)),
    );
  }

  /** `obstacles` without the keep-out boxes, which are no floor to walk on and no wall to follow. Nothing, if there are none. */
  surfaces(types: readonly string[]): Space | undefined {
    if (!this.hasKeepOut) return undefined;
    return this.space(
      `beside ${JSON.stringify(types)}`,
      ({ tag, type }) => tag !== 'PipeWall' && type !== KEEP_OUT && types.includes(type),
    );
  }

  /** The meshes that a route may pass through square on. */
  walls(types: readonly string[]): Space {
    return this.space(
      `through ${JSON.stringify(types)}`,
      ({ tag, type }) => tag === 'PipeWall' && types.includes(type),
    );
  }

  dispose(): void {
    const { havok, caster, probes, shapes, collector } = this.workshop;
    for (const { space } of this.spaces.values()) space.dispose();
    this.spaces.clear();
    this.solids.dispose();
    shapes.sweepUp();
    probes.dispose();
    caster.dispose();
    havok.HP_QueryCollector_Release(collector);
  }

  private space(key: string, holds: MeshFilter): Space {
    let entry = this.spaces.get(key);
    if (!entry) {
      const began = performance.now();
      this.spaces.set(key, (entry = { space: new Space(this.workshop), holds }));
      for (const mesh of this.meshes.values()) if (holds(mesh)) entry.space.add(mesh);
      this.workshop.buildMs += performance.now() - began;
    }
    return entry.space;
  }
}
