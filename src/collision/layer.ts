import type { HP_BodyId, HP_WorldId } from '@babylonjs/havok';
import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import {
  boundsAround,
  boundsOfPoints,
  emptyBounds,
  include,
  intersects,
  transformBounds,
  type Bounds,
} from '../math/bounds.js';
import { isMirrored, transformPoint } from '../math/matrix.js';
import { advance, cross, distance, dot, length, normalize, scale, subtract, type Vec3 } from '../math/vec3.js';
import type { Caster, Contact } from './caster.js';
import type { Chunk } from './chunks.js';
import { NO_HIT, type Havok, type Probe } from './havok.js';
import type { MeshShapes, PlacedShape } from './mesh-shapes.js';
import { PendingMeshes } from './pending-meshes.js';
import { PreparedRegions } from './prepared-regions.js';
import type { Probes } from './probes.js';
import type { Solid } from './solid.js';

type Triangle = [Vec3, Vec3, Vec3];

/** A place on a triangle of the level. */
export interface SurfaceHit {
  point: Vec3;
  /** The side of the triangle that its winding calls the front. */
  front: Vec3;
  distance: number;
  mesh: LevelMesh;
  /**
   * The triangle that Havok names, and the mesh's next one if it lies in the same plane. Havok joins two triangles that
   * make a flat quad and names only the first, so the point may lie on either.
   */
  patch: Triangle[];
}

/** The Havok objects that all layers of one collision world share. */
export interface HavokResources {
  havok: Havok;
  caster: Caster;
  probes: Probes;
  shapes: MeshShapes;
  /** Milliseconds spent building shapes and bodies. */
  buildMs: number;
}

interface Built extends PlacedShape {
  mesh: LevelMesh;
  chunk: Chunk;
  bounds: Bounds;
  body: HP_BodyId;
  /** The triangles that queries have met. Most rays meet the same few floors, walls and ceilings. */
  faces: Map<number, Face>;
}

/** A triangle in world space. One with no area has no front, though Havok's rounding may give it some. */
interface Face {
  front?: Vec3;
  patch: Triangle[];
}

/** The share of all bodies that may be added before Havok's tree is rebalanced, which takes time for every body. */
const MAX_UNBALANCED = 1 / 32;
/** Metres from a plane within which a corner lies in it. */
const IN_PLANE = 1e-5;

function triangleOf({ geometry: { positions }, matrix }: LevelMesh, { indices }: Chunk, index: number): Triangle {
  const corner = (at: number): Vec3 => transformPoint(matrix, [positions[at], positions[at + 1], positions[at + 2]]);
  return [corner(indices[index * 3] * 3), corner(indices[index * 3 + 1] * 3), corner(indices[index * 3 + 2] * 3)];
}

function faceOf(mesh: LevelMesh, chunk: Chunk, index: number): Face {
  const corners = triangleOf(mesh, chunk, index);
  const [a, b, c] = corners;
  const facing = scale(cross(subtract(b, a), subtract(c, a)), isMirrored(mesh.matrix) ? -1 : 1);
  const front = length(facing) > 0 ? normalize(facing) : undefined;
  const next = 3 * (index + 1) < chunk.indices.length && triangleOf(mesh, chunk, index + 1);
  const isFlat = front && next && next.every((corner) => Math.abs(dot(subtract(corner, a), front)) < IN_PLANE);
  return { front, patch: isFlat ? [corners, next] : [corners] };
}

/**
 * A subset of the level's meshes in a Havok world of its own. A mesh gets its shape only when a query comes near it.
 */
export class CollisionLayer {
  private readonly world: HP_WorldId;
  /** The same as a number, for the cache of answers. */
  private readonly id: number;
  private readonly built = new Map<number, Built>();
  private readonly pending = new PendingMeshes();
  private unbalanced = 0;
  private prepared = new PreparedRegions();

  constructor(private readonly resources: HavokResources) {
    this.world = resources.havok.HP_World_Create()[1];
    this.id = Number(this.world[0]);
  }

  get isEmpty(): boolean {
    return this.built.size + this.pending.parts.size === 0;
  }

  /** The bounds of all its meshes. */
  measure(): Bounds {
    const parts = [...this.pending.parts, ...this.built.values()];
    return parts.reduce((bounds, { mesh }) => include(bounds, meshBounds(mesh)), emptyBounds());
  }

  add(mesh: LevelMesh): void {
    this.pending.add(mesh);
    this.prepared = new PreparedRegions();
    this.resources.caster.forget();
  }

  remove(isGone: (mesh: LevelMesh) => boolean): void {
    const { havok, caster } = this.resources;
    caster.forget();
    this.pending.remove(isGone);
    for (const [id, built] of this.built) {
      if (!isGone(built.mesh)) continue;
      havok.HP_World_RemoveBody(this.world, built.body);
      havok.HP_Body_Release(built.body);
      built.release();
      this.built.delete(id);
    }
  }

  /** Builds whatever a query inside the bounds could meet. */
  prepare(region: Bounds): void {
    const fresh = this.pending.parts.size > 0 && this.prepared.cover(region);
    if (!fresh) return;
    const began = performance.now();
    const parts = this.pending.take(fresh);
    if (parts.length === 0) return;
    for (const { mesh, chunk } of parts) this.build(mesh, chunk);
    this.unbalanced += parts.length;
    if (this.unbalanced >= this.built.size * MAX_UNBALANCED) {
      // A step rebalances Havok's tree of bodies, which makes casts a fifth faster.
      this.resources.havok.HP_World_Step(this.world, 1 / 60);
      this.unbalanced = 0;
    }
    this.resources.buildMs += performance.now() - began;
  }

  /** The fraction of the way at which the probe first touches, or NO_HIT. */
  sweep(probe: Probe, from: Vec3, to: Vec3): number {
    this.prepareAround(from, to, probe.reach);
    return this.built.size === 0 ? NO_HIT : this.resources.caster.sweep(this.world, this.id, probe, from, to);
  }

  /** A quicker `sweep`, for a probe that starts in the clear inside a prepared region. */
  sweepOn(probe: Probe, from: Vec3, to: Vec3): number {
    return this.built.size === 0 ? NO_HIT : this.resources.caster.cast(this.world, probe, from, to);
  }

  /** The fraction of the way along a solid at which it first touches, or NO_HIT. */
  hit(solid: Solid): number {
    if (this.isEmpty) return NO_HIT;
    const { probe, from, to } = this.resources.probes.sweepOf(solid);
    return this.sweep(probe, from, to);
  }

  /** The first triangle that a ray meets, from either side. */
  ray(from: Vec3, to: Vec3): SurfaceHit | undefined {
    if (this.isEmpty) return undefined;
    this.prepareAround(from, to, 0);
    const contact = this.resources.caster.ray(this.world, this.id, from, to);
    return contact && this.touchOf(contact, from);
  }

  /** Whether a ray meets anything. This is quicker than asking what. */
  blocks(from: Vec3, to: Vec3): boolean {
    if (this.isEmpty) return false;
    this.prepareAround(from, to, 0);
    return this.resources.caster.rayHits(this.world, from, to);
  }

  /** The nearest places on the triangles within reach of a point, nearest first. */
  near(point: Vec3, reach: number): SurfaceHit[] {
    if (this.isEmpty) return [];
    this.prepareAround(point, point, reach);
    const touches = this.resources.caster.near(this.world, point, reach).map((contact) => this.touchOf(contact, point));
    return touches.sort((a, b) => a.distance - b.distance);
  }

  /** Whether any of its meshes may reach into a region, which is then prepared. */
  reaches(region: Bounds): boolean {
    this.prepare(region);
    for (const { bounds } of this.built.values()) if (intersects(bounds, region)) return true;
    return false;
  }

  /** Visits, in world space, every triangle that may reach into a region. */
  forTrianglesIn(region: Bounds, visit: (triangle: Triangle) => void): void {
    this.prepare(region);
    for (const { mesh, chunk, bounds } of this.built.values()) {
      if (!intersects(bounds, region)) continue;
      for (let index = 0; index < chunk.indices.length / 3; index++) {
        const triangle = triangleOf(mesh, chunk, index);
        if (intersects(boundsOfPoints(triangle), region)) visit(triangle);
      }
    }
  }

  dispose(): void {
    this.remove(() => true);
    this.resources.havok.HP_World_Release(this.world);
  }

  private prepareAround(from: Vec3, to: Vec3, reach: number): void {
    if (this.pending.parts.size > 0 && !this.prepared.holds(from, to, reach))
      this.prepare(boundsAround(from, to, reach));
  }

  private build(mesh: LevelMesh, chunk: Chunk): void {
    const { havok, shapes } = this.resources;
    const placed = shapes.take(mesh, chunk);
    if (!placed.shape) return placed.release();
    const body = havok.HP_Body_Create()[1];
    havok.HP_Body_SetShape(body, placed.shape);
    havok.HP_Body_SetQTransform(body, placed.transform);
    havok.HP_World_AddBody(this.world, body, false);
    const bounds = transformBounds(mesh.matrix, chunk.bounds);
    this.built.set(Number(body[0]), { mesh, chunk, bounds, body, faces: new Map(), ...placed });
  }

  private touchOf({ body, position: contact, normal, triangle }: Contact, origin: Vec3): SurfaceHit {
    const { mesh, chunk, faces } = this.built.get(body)!;
    const { front = normal, patch } =
      faces.get(triangle) ?? faces.set(triangle, faceOf(mesh, chunk, triangle)).get(triangle)!;
    // Havok rounds vertices to about a millimetre, which lifts contacts off the face.
    const point = advance(contact, front, dot(subtract(patch[0][0], contact), front));
    return { point, front, distance: distance(origin, point), mesh, patch };
  }
}
