import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';

/** A part of a pipe, in world space. */
export interface PipeSolid {
  owner: string;
  solid: Solid;
  bounds: Bounds;
}

/** Solids of one pipe that are indexed together. */
export interface SolidGroup {
  owner: string;
  solids: PipeSolid[];
  bounds: Bounds;
}

export const pipeSolidOf = (owner: string, solid: Solid): PipeSolid => ({ owner, solid, bounds: boundsOfSolid(solid) });

/** A pipe that runs for kilometres is indexed in parts, so that a query reads only those near it. */
const GROUP_SIZE = 32;

export function groupSolids(owner: string, solids: Solid[]): SolidGroup[] {
  return Array.from({ length: Math.ceil(solids.length / GROUP_SIZE) }, (_, i) => {
    const part = solids.slice(i * GROUP_SIZE, (i + 1) * GROUP_SIZE);
    const bounded = part.map((solid) => pipeSolidOf(owner, solid));
    const bounds = bounded.reduce((all, one) => include(all, one.bounds), emptyBounds());
    return { owner, solids: bounded, bounds };
  });
}

/** The solids of the pipes that have been placed so far. */
export class SolidIndex {
  private readonly groups = new SpatialIndex<SolidGroup>();

  add(groups: SolidGroup[]): void {
    for (const group of groups) this.groups.add(group);
  }

  groupsNear(bounds: Bounds, except?: string): SolidGroup[] {
    return this.groups.search(bounds).filter(({ owner }) => owner !== except);
  }

  /** The solids that may touch the bounds, in an order that does not depend on how the index was built. */
  solidsNear(bounds: Bounds, except?: string): PipeSolid[] {
    const groups = this.groupsNear(bounds, except);
    return groups.flatMap(({ solids }) => solids.filter((one) => intersects(one.bounds, bounds))).sort(byBounds);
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
