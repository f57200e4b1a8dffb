import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { boxMeets } from '../math/box-list.js';
import { isEqual } from '../math/equal.js';
import { young } from '../math/young.js';
import { partsNear } from './host-parts.js';
import {
  byBounds,
  newCheckpoint,
  NO_CHANGES,
  type Changes,
  type Checkpoint,
  type PipeSolid,
  type SolidGroup,
  type SolidIndex,
} from './solid-index.js';

/** Which of the other pipes count in a query. */
export interface PipeFilter {
  /** Whether reserved room is left out. */
  placedOnly: boolean;
  /** If set, only these pipes count. */
  owners: string[] | undefined;
}

export const ALL_PIPES: PipeFilter = { placedOnly: false, owners: undefined };
export const PLACED_PIPES: PipeFilter = { placedOnly: true, owners: undefined };

/** What one pipe asked about other pipes. While the answers stay the same, so does the work that was built on them. */
export interface QueryLog {
  asker: string;
  /** The pipes that it branches from, whose straights it meets in short lengths. */
  hosts: string[];
  /** `QUERY_SIZE` numbers for each: its minimum, its maximum, and 1 if it is `placedOnly`. */
  queries: number[];
  /** The same for those that ask for some pipes only. */
  narrowed: { owners: string[]; queries: number[] }[];
  /** The bounds of all the queries. */
  extent: Bounds;
  /** Groups within those bounds, among them all that a query met. */
  seen: SolidGroup[];
  /** When the answers were last known to hold. It means nothing on another thread. */
  checked: Checkpoint;
}

const QUERY_SIZE = 7;

export const newQueryLog = (asker: string, hosts: string[] = []): QueryLog =>
  young({
    asker,
    hosts,
    queries: [],
    narrowed: [],
    extent: emptyBounds(),
    seen: [],
    checked: newCheckpoint(),
  });

/** `met` is every group of the pipes asked for whose bounds meet the query. */
export function noteQuery(log: QueryLog, bounds: Bounds, met: SolidGroup[], { placedOnly, owners } = ALL_PIPES): void {
  const { min, max } = bounds;
  if (owners && log.narrowed.at(-1)?.owners !== owners) log.narrowed.push({ owners, queries: [] });
  (owners ? log.narrowed.at(-1)! : log).queries.push(
    min[0],
    min[1],
    min[2],
    max[0],
    max[1],
    max[2],
    placedOnly ? 1 : 0,
  );
  include(log.extent, bounds);
  for (let i = 0; i < met.length; i++) log.seen.push(met[i]);
}

/** Asks for the other pipes' solids that may touch the bounds. Their order does not depend on that of the index. */
export function logQuery(log: QueryLog, index: SolidIndex, bounds: Bounds, filter = ALL_PIPES): PipeSolid[] {
  const { owners, placedOnly } = filter;
  const all = index.groupsNear(bounds, log.asker);
  const met = owners ? all.filter(({ owner }) => owners.includes(owner)) : all;
  noteQuery(log, bounds, met, filter);
  const near: PipeSolid[] = [];
  for (const { owner, solids } of met) {
    const isHost = log.hosts.includes(owner);
    for (const one of solids) {
      if (!intersects(one.bounds, bounds) || (placedOnly && one.reserved)) continue;
      if (!isHost) near.push(one);
      else for (const part of partsNear(one, bounds)) if (intersects(part.bounds, bounds)) near.push(part);
    }
  }
  return near.length > 1 ? near.sort(byBounds) : near;
}

/** Call once the work is done, with the index that was asked. */
export function closeLog(log: QueryLog, index: SolidIndex): void {
  if (log.seen.length > 1) log.seen = Array.from(new Set(log.seen));
  index.moveToPresent(log.checked);
}

type Asked = Pick<PipeSolid, 'owner' | 'bounds' | 'reserved'>;

export function wasAskedFor({ queries, narrowed, extent }: QueryLog, one: Asked): boolean {
  if (!intersects(one.bounds, extent)) return false;
  return (
    meetsAny(queries, one) || narrowed.some((some) => some.owners.includes(one.owner) && meetsAny(some.queries, one))
  );
}

function meetsAny(queries: number[], { bounds, reserved }: Asked): boolean {
  const { min, max } = bounds;
  for (let at = 0; at < queries.length; at += QUERY_SIZE) {
    if (boxMeets(queries, at, min, max) && !(reserved && queries[at + 6])) return true;
  }
  return false;
}

function answersFrom(log: QueryLog, groups: SolidGroup[]): PipeSolid[] {
  const answers: PipeSolid[] = [];
  for (const group of groups) {
    if (!wasAskedFor(log, group)) continue;
    for (const one of group.solids) {
      if (!wasAskedFor(log, one)) continue;
      if (!log.hosts.includes(one.owner)) answers.push(one);
      else for (const part of partsNear(one, log.extent)) if (wasAskedFor(log, part)) answers.push(part);
    }
  }
  return answers.sort(byBounds);
}

function changesFromSeen({ seen, extent, asker }: QueryLog, index: SolidIndex): Changes {
  const [had, now] = [new Set(seen), new Set(index.groupsNear(extent, asker))];
  return { come: [...now].filter((group) => !had.has(group)), gone: seen.filter((group) => !now.has(group)) };
}

/** Whether this index would give every answer again. */
export function holdsIn(log: QueryLog, index: SolidIndex): boolean {
  const changes = index.changesSince(log.checked, log.extent, log.asker) ?? changesFromSeen(log, index);
  if (changes !== NO_CHANGES) {
    const now = answersFrom(log, changes.come);
    if (!isEqual(answersFrom(log, changes.gone), now)) return false;
    // Other groups give the same answers now, and a later check must know those.
    if (now.length > 0) log.seen = index.groupsNear(log.extent, log.asker);
  }
  index.moveToPresent(log.checked);
  return true;
}
