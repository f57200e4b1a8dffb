import RBush, { type BBox } from 'rbush';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { PipeSolid } from '../route/site.js';
import { planOf } from '../math/plan.js';

interface BoundedSolid extends PipeSolid {
  bounds: Bounds;
}

/** Solids of one pipe, indexed together by their plan. */
export interface SolidGroup extends BBox {
  owner: string;
  solids: BoundedSolid[];
  bounds: Bounds;
}

/** A pipe that runs for kilometres is indexed in parts, so that a query reads only those near it. */
const GROUP_SIZE = 32;

export function groupSolids(owner: string, solids: Solid[]): SolidGroup[] {
  return Array.from({ length: Math.ceil(solids.length / GROUP_SIZE) }, (_, i) => {
    const part = solids.slice(i * GROUP_SIZE, (i + 1) * GROUP_SIZE);
    const bounded = part.map((solid) => ({ owner, solid, bounds: boundsOfSolid(solid) }));
    const bounds = bounded.reduce((all, one) => include(all, one.bounds), emptyBounds());
    return { owner, solids: bounded, bounds, ...planOf(bounds) };
  });
}

/** The solids of the pipes that have been placed so far. */
export class SolidIndex {
  private readonly tree = new RBush<SolidGroup>();

  add(groups: SolidGroup[]): void {
    this.tree.load(groups);
  }

  groupsNear(bounds: Bounds, except: string): SolidGroup[] {
    const groups = this.tree.search(planOf(bounds));
    return groups.filter((group) => group.owner !== except && intersects(group.bounds, bounds));
  }
}

/** What one pipe asked about other pipes. While the answers stay the same, so does the work that was built on them. */
export class Inquiry {
  private readonly asked: Bounds[] = [];
  private readonly extent = emptyBounds();
  private seen: SolidGroup[] = [];

  constructor(private readonly asker: string) {}

  /** In an order that does not depend on how the index was built. */
  solidsNear(index: SolidIndex, bounds: Bounds): PipeSolid[] {
    this.asked.push(bounds);
    include(this.extent, bounds);
    const near = index
      .groupsNear(bounds, this.asker)
      .flatMap(({ solids }) => solids.filter((one) => intersects(one.bounds, bounds)));
    return near.sort(byPlace);
  }

  /** Call once the work is done, with the index that it was asked of. */
  close(index: SolidIndex): void {
    this.seen = this.asked.length === 0 ? [] : index.groupsNear(this.extent, this.asker);
  }

  /** Whether this index would give every answer again. */
  holdsIn(index: SolidIndex): boolean {
    const before = this.seen;
    const now = this.asked.length === 0 ? [] : index.groupsNear(this.extent, this.asker);
    const [had, has] = [new Set(before), new Set(now)];
    const [gone, come] = [before.filter((group) => !has.has(group)), now.filter((group) => !had.has(group))];
    if (gone.length + come.length > 0 && this.answersFrom(gone) !== this.answersFrom(come)) return false;
    this.seen = now;
    return true;
  }

  private answersFrom(groups: SolidGroup[]): string {
    const wasAskedAbout = ({ bounds }: BoundedSolid): boolean =>
      intersects(bounds, this.extent) && this.asked.some((asked) => intersects(asked, bounds));
    const answers = groups.flatMap(({ solids }) => solids.filter(wasAskedAbout));
    return JSON.stringify(answers.sort(byPlace).map(({ owner, solid }) => [owner, solid]));
  }
}

function byPlace({ bounds: a }: BoundedSolid, { bounds: b }: BoundedSolid): number {
  return (
    a.min[0] - b.min[0] ||
    a.min[1] - b.min[1] ||
    a.min[2] - b.min[2] ||
    a.max[0] - b.max[0] ||
    a.max[1] - b.max[1] ||
    a.max[2] - b.max[2]
  );
}
