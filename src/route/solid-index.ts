import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import type { Vec3 } from '../math/vec3.js';

/** A part of a pipe, in world space. */
export interface PipeSolid {
  owner: string;
  solid: Solid;
  bounds: Bounds;
  /** The open ends of the pipe that lie in this part. Other pipes may join it there, unless it is a branch. */
  tips?: Vec3[];
  /** Set for room that is kept for a pipe still to be routed. The pipes that it joins need not keep out. */
  reserved?: { yieldsTo: string[] };
}

/** Solids of one pipe that are indexed together. */
export interface SolidGroup {
  owner: string;
  solids: PipeSolid[];
  bounds: Bounds;
}

export const pipeSolidOf = (owner: string, solid: Solid): PipeSolid => ({ owner, solid, bounds: boundsOfSolid(solid) });

/** A pipe is indexed in parts of about a straight and its bend, whose bounds are tight. */
const GROUP_SIZE = 5;

export function groupOf(solids: PipeSolid[]): SolidGroup {
  return {
    owner: solids[0].owner,
    solids,
    bounds: solids.reduce((all, one) => include(all, one.bounds), emptyBounds()),
  };
}

/** `tips` are the pipe's two open ends, which lie in its first and its last solid. */
export function groupSolids(owner: string, solids: Solid[], tips?: [Vec3, Vec3]): SolidGroup[] {
  const parts = solids.map((solid) => pipeSolidOf(owner, solid));
  if (tips && parts.length > 0) parts[0].tips = parts[parts.length - 1].tips = tips;
  return Array.from({ length: Math.ceil(parts.length / GROUP_SIZE) }, (_, i) =>
    groupOf(parts.slice(i * GROUP_SIZE, (i + 1) * GROUP_SIZE)),
  );
}

/** The solids of the pipes that have been placed so far. */
export class SolidIndex {
  private readonly groups = new SpatialIndex<SolidGroup>();

  add(groups: SolidGroup[]): void {
    for (const group of groups) this.groups.add(group);
  }

  remove(groups: SolidGroup[]): void {
    for (const group of groups) this.groups.remove(group);
  }

  groupsNear(bounds: Bounds, except?: string): SolidGroup[] {
    return this.groups.search(bounds).filter(({ owner }) => owner !== except);
  }

  /** The solids that may touch the bounds, in an order that does not depend on how the index was built. */
  solidsNear(bounds: Bounds, except?: string): PipeSolid[] {
    const near: PipeSolid[] = [];
    for (const { owner, solids } of this.groups.search(bounds)) {
      if (owner !== except) for (const one of solids) if (intersects(one.bounds, bounds)) near.push(one);
    }
    return near.length > 1 ? near.sort(byBounds) : near;
  }
}

export function byBounds({ bounds: a }: PipeSolid, { bounds: b }: PipeSolid): number {
  return (
    a.min[0] - b.min[0] ||
    a.min[1] - b.min[1] ||
    a.min[2] - b.min[2] ||
    a.max[0] - b.max[0] ||
    a.max[1] - b.max[1] ||
    a.max[2] - b.max[2]
  );
}
