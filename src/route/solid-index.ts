import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { distance, type Vec3 } from '../math/vec3.js';

/** A part of a pipe, in world space. */
export interface PipeSolid {
  owner: string;
  solid: Solid;
  bounds: Bounds;
  /** The open ends of the pipe that lie in this part. Other pipes may join it there, unless it is a branch. */
  tips?: Vec3[];
  /** Set for a part of a cable. One that is `hanging` makes way for every pipe. */
  cable?: 'hanging' | 'fixed';
  /** Set for a hand-placed item, which even the frame that carries its pipe must keep clear of. */
  byHand?: boolean;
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
/** The solids of items are small and many. */
const ITEM_GROUP_SIZE = 12;

export function groupOf(solids: PipeSolid[]): SolidGroup {
  const bounds = emptyBounds();
  for (const one of solids) include(bounds, one.bounds);
  return { owner: solids[0].owner, solids, bounds };
}

function inGroups(parts: PipeSolid[], size: number): SolidGroup[] {
  const groups: SolidGroup[] = [];
  for (let i = 0; i < parts.length; i += size) groups.push(groupOf(parts.slice(i, i + size)));
  return groups;
}

/** `tips` are the pipe's two open ends, which lie in its first and its last solid. */
export function groupSolids(owner: string, solids: Solid[], tips?: [Vec3, Vec3]): SolidGroup[] {
  const parts = solids.map((solid) => pipeSolidOf(owner, solid));
  if (tips && parts.length > 0) parts[0].tips = parts[parts.length - 1].tips = tips;
  return inGroups(parts, GROUP_SIZE);
}

/** Items come kind by kind, so their solids are ordered by distance from the pipe's start to keep each group's bounds tight. */
export function groupItemSolids(owner: string, solids: Solid[], start: Vec3): SolidGroup[] {
  const ranked = solids.map((solid) => ({ solid, away: distance(start, solid.from) })).sort((a, b) => a.away - b.away);
  const parts = ranked.map(({ solid }) => pipeSolidOf(owner, solid));
  return inGroups(parts, ITEM_GROUP_SIZE);
}

/** How far one pass over the pipes had got. */
export interface Checkpoint {
  pass: number;
  position: number;
}

/** With more differences than this between two passes, a search is quicker than looking at each. */
const MAX_DIFFERENCES = 500;

let passes = 0;

/** A stored group, with the pass in which it is present and the last pass that touched it. */
interface Entry {
  group: SolidGroup;
  bounds: Bounds;
  present: number;
  touched: number;
}

/**
 * The solids of the pipes that have been placed so far. After an edit it is filled again with mostly the same groups,
 * so it keeps its trees from pass to pass, and can tell how this pass differs from the last.
 */
export class SolidIndex {
  private readonly stored = new SpatialIndex<Entry>();
  private readonly entries = new Map<SolidGroup, Entry>();
  private pass = ++passes;
  private lastPass = 0;
  /** The groups that were added or removed, in order, in this pass and in the last. */
  private edits: SolidGroup[] = [];
  private lastEdits: SolidGroup[] = [];
  /** The groups that are present either now, or after `replayed` edits of the last pass, but not in both. */
  private readonly differences = new Set<SolidGroup>();
  private replayed = 0;

  get checkpoint(): Checkpoint {
    return { pass: this.pass, position: this.edits.length };
  }

  /** Empties the index for another pass. */
  restart(): this {
    for (const entry of this.entries.values()) {
      if (entry.touched === this.pass) continue;
      this.entries.delete(entry.group);
      this.stored.remove(entry);
    }
    [this.lastPass, this.pass, this.lastEdits, this.edits, this.replayed] = [this.pass, ++passes, this.edits, [], 0];
    this.differences.clear();
    return this;
  }

  /** Each group must be absent. */
  add(groups: SolidGroup[]): void {
    for (const group of groups) {
      const known = this.entries.get(group);
      if (known) known.present = known.touched = this.pass;
      else {
        const entry = { group, bounds: group.bounds, present: this.pass, touched: this.pass };
        this.entries.set(group, entry);
        this.stored.add(entry);
      }
      this.record(group);
    }
  }

  /** The group must be present. */
  remove(group: SolidGroup): void {
    this.entries.get(group)!.present = 0;
    this.record(group);
  }

  /** Whether the groups in some bounds are certainly those that were there at a checkpoint of the last pass. */
  isUnchangedSince({ pass, position }: Checkpoint, bounds: Bounds, except: string): boolean {
    if (pass !== this.lastPass || position < this.replayed) return false;
    while (this.replayed < position) this.toggle(this.lastEdits[this.replayed++]);
    if (this.differences.size > MAX_DIFFERENCES) return false;
    for (const group of this.differences) if (group.owner !== except && intersects(group.bounds, bounds)) return false;
    return true;
  }

  groupsNear(bounds: Bounds, except?: string): SolidGroup[] {
    const near: SolidGroup[] = [];
    for (const { group, present } of this.stored.search(bounds)) {
      if (present === this.pass && group.owner !== except) near.push(group);
    }
    return near;
  }

  /** The solids that may touch the bounds, in an order that does not depend on how the index was built. */
  solidsNear(bounds: Bounds, except?: string): PipeSolid[] {
    const near: PipeSolid[] = [];
    for (const { solids } of this.groupsNear(bounds, except)) {
      for (const one of solids) if (intersects(one.bounds, bounds)) near.push(one);
    }
    return near.length > 1 ? near.sort(byBounds) : near;
  }

  private record(group: SolidGroup): void {
    this.edits.push(group);
    // An edit that the last pass made next too leaves the differences as they are.
    if (this.lastEdits[this.replayed] === group) this.replayed++;
    else if (this.lastPass > 0) this.toggle(group);
  }

  private toggle(group: SolidGroup): void {
    if (!this.differences.delete(group)) this.differences.add(group);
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
