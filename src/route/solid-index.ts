import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { young } from '../math/young.js';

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

/** Each has every key, so that V8 gives them all one class. */
export const pipeSolidOf = (owner: string, solid: Solid): PipeSolid =>
  young({
    owner,
    solid,
    bounds: boundsOfSolid(solid),
    tips: undefined,
    cable: undefined,
    byHand: undefined,
    reserved: undefined,
  });

/** A pipe is indexed in parts of about a straight and its bend, whose bounds are tight. */
const GROUP_SIZE = 5;
/** The solids of items are small and many. */
const ITEM_GROUP_SIZE = 12;

export function groupOf(solids: PipeSolid[]): SolidGroup {
  const bounds = emptyBounds();
  for (const one of solids) include(bounds, one.bounds);
  return young({ owner: solids[0].owner, solids, bounds });
}

function inGroups(parts: PipeSolid[], size: number): SolidGroup[] {
  const groups: SolidGroup[] = [];
  for (let i = 0; i < parts.length; i += size) groups.push(groupOf(parts.slice(i, i + size)));
  return groups;
}

/** `tips` are the pipe's two open ends, which lie in its first and its last solid. */
export function groupSolids(owner: string, solids: Solid[], tips?: [Vec3, Vec3]): SolidGroup[] {
  const parts = solids.map((solid) => pipeSolidOf(owner, young(solid)));
  if (tips && parts.length === 1) parts[0].tips = tips;
  else if (tips && parts.length > 1) [parts[0].tips, parts[parts.length - 1].tips] = [[tips[0]], [tips[1]]];
  return inGroups(parts, GROUP_SIZE);
}

/** Items come kind by kind, so their solids are ordered by distance from the pipe's start to keep each group's bounds tight. */
export function groupItemSolids(owner: string, solids: Solid[], start: Vec3): SolidGroup[] {
  const ranked = solids.map((solid) => ({ solid, away: distance(start, solid.from) })).sort((a, b) => a.away - b.away);
  const parts = ranked.map(({ solid }) => pipeSolidOf(owner, solid));
  return inGroups(parts, ITEM_GROUP_SIZE);
}

/** How far one pass over the pipes had got. It is moved on in place, as each pass does so for every pipe. */
export interface Checkpoint {
  pass: number;
  position: number;
}

/** One that is in no pass. */
export const newCheckpoint = (): Checkpoint => ({ pass: -1, position: 0 });

export interface Changes {
  come: SolidGroup[];
  gone: SolidGroup[];
}

export const NO_CHANGES: Changes = { come: [], gone: [] };

/** With more differences than this between two passes, a search is quicker than looking at each. */
const MAX_DIFFERENCES = 200;

let passes = 0;

/** Groups that come and go together, such as those of one run. */
interface Batch {
  groups: SolidGroup[];
  entries: Entry[];
  bounds: Bounds;
  /** The pass in which it is present, the last that added it, and its place among that one's edits. */
  present: number;
  added: number;
  position: number;
}

interface Entry {
  group: SolidGroup;
  bounds: Bounds;
  batch: Batch;
}

/**
 * The solids of the pipes that have been placed so far. After an edit it is filled again with mostly the same groups,
 * so it keeps its trees from pass to pass, and can tell how this pass differs from the last.
 */
export class SolidIndex {
  private readonly stored = new SpatialIndex<Entry>();
  /** By their first groups. */
  private readonly batches = new Map<SolidGroup, Batch>();
  private pass = ++passes;
  private lastPass = 0;
  /** The batches that were added or removed, in order, in this pass and in the last. */
  private edits: Batch[] = [];
  private lastEdits: Batch[] = [];
  /** The batches that are present either now, or after `replayed` edits of the last pass, but not in both. */
  private differences = new Set<Batch>();
  /** Holds all that have been among them. */
  private differing = emptyBounds();
  private replayed = 0;

  moveToPresent(checkpoint: Checkpoint): void {
    checkpoint.pass = this.pass;
    checkpoint.position = this.edits.length;
  }

  /** Empties the index for another pass. */
  restart(): this {
    for (const { added, groups, entries } of this.lastEdits) {
      if (added !== this.pass && this.batches.delete(groups[0])) for (const entry of entries) this.stored.remove(entry);
    }
    [this.lastPass, this.pass, this.lastEdits, this.edits, this.replayed] = [this.pass, ++passes, this.edits, [], 0];
    this.differences = new Set();
    this.differing = emptyBounds();
    return this;
  }

  /** The groups must be absent. A group must come with the same others each time. */
  add(groups: SolidGroup[]): void {
    if (groups.length === 0) return;
    const batch = this.batchOf(groups);
    // What the last pass did before it added this batch is not likely to be done later in this one.
    if (batch.added === this.lastPass) this.replayTo(batch.position);
    batch.present = batch.added = this.pass;
    batch.position = this.edits.length;
    this.record(batch);
  }

  /** The groups must be present, and have been added together. */
  remove(groups: SolidGroup[]): void {
    if (groups.length === 0) return;
    const batch = this.batchOf(groups);
    batch.present = 0;
    this.record(batch);
  }

  /** The groups that have come and gone near some bounds since a checkpoint of the last pass, if that is quick to tell. */
  changesSince({ pass, position }: Checkpoint, bounds: Bounds, except: string): Changes | undefined {
    if (pass !== this.lastPass || position < this.replayed) return undefined;
    this.replayTo(position);
    if (!intersects(this.differing, bounds)) return NO_CHANGES;
    if (this.differences.size > MAX_DIFFERENCES) return undefined;
    let changes: Changes | undefined;
    for (const batch of this.differences) {
      if (!intersects(batch.bounds, bounds)) continue;
      for (const group of batch.groups) {
        if (group.owner === except || !intersects(group.bounds, bounds)) continue;
        changes ??= { come: [], gone: [] };
        (batch.present === this.pass ? changes.come : changes.gone).push(group);
      }
    }
    return changes ?? NO_CHANGES;
  }

  groupsNear(bounds: Bounds, except?: string): SolidGroup[] {
    const near: SolidGroup[] = [];
    for (const { group, batch } of this.stored.search(bounds)) {
      if (batch.present === this.pass && group.owner !== except) near.push(group);
    }
    return near;
  }

  solidsNear(bounds: Bounds, except?: string): PipeSolid[] {
    const solids = this.groupsNear(bounds, except).flatMap((group) => group.solids);
    return solids.filter((one) => intersects(one.bounds, bounds)).sort(byBounds);
  }

  private batchOf(groups: SolidGroup[]): Batch {
    const next = this.lastEdits.at(this.replayed);
    return next?.groups[0] === groups[0] ? next : (this.batches.get(groups[0]) ?? this.store(groups));
  }

  private store(groups: SolidGroup[]): Batch {
    const batch: Batch = young({ groups, entries: [], bounds: emptyBounds(), present: 0, added: 0, position: 0 });
    for (const group of groups) {
      const entry = young({ group, bounds: group.bounds, batch });
      batch.entries.push(entry);
      include(batch.bounds, group.bounds);
      this.stored.add(entry);
    }
    this.batches.set(groups[0], batch);
    return batch;
  }

  private record(batch: Batch): void {
    this.edits.push(batch);
    // An edit that the last pass made next too leaves the differences as they are.
    if (this.lastEdits.at(this.replayed) === batch) this.replayed++;
    else if (this.lastPass > 0) this.toggle(batch);
  }

  private replayTo(position: number): void {
    while (this.replayed < position) this.toggle(this.lastEdits[this.replayed++]);
  }

  private toggle(batch: Batch): void {
    if (this.differences.delete(batch)) return;
    this.differences.add(batch);
    include(this.differing, batch.bounds);
  }
}

/** An order that does not depend on when the solids came. */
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
