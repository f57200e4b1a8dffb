import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { boxMeets } from '../math/box-list.js';
import { isEqual } from '../math/equal.js';
import { partsNear } from './host-parts.js';
import type { Neighbourhood } from './neighbourhood.js';
import {
  byBounds,
  NO_CHANGES,
  type Changes,
  type Checkpoint,
  type PipeSolid,
  type SolidGroup,
  type SolidIndex,
} from './solid-index.js';

/** The bounds in which a pipe asks for other pipes. With `placedOnly`, reserved room does not count. */
export interface PipeQuery extends Bounds {
  placedOnly?: boolean;
  /** If set, only these pipes count. */
  owners?: string[];
}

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
  checked?: Checkpoint;
}

const QUERY_SIZE = 7;

export const newQueryLog = (asker: string, hosts: string[] = []): QueryLog => ({
  asker,
  hosts,
  queries: [],
  narrowed: [],
  extent: emptyBounds(),
  seen: [],
  checked: undefined,
});

function addTo(queries: number[], { min, max, placedOnly }: PipeQuery): void {
  queries.push(min[0], min[1], min[2], max[0], max[1], max[2], placedOnly ? 1 : 0);
}

/** `met` is every group of the pipes asked for whose bounds meet the query. */
export function noteQuery(log: QueryLog, query: PipeQuery, met: SolidGroup[]): void {
  const { owners } = query;
  if (owners && log.narrowed.at(-1)?.owners !== owners) log.narrowed.push({ owners, queries: [] });
  addTo((owners ? log.narrowed.at(-1)! : log).queries, query);
  include(log.extent, query);
  for (const group of met) log.seen.push(group);
}

const asMet = ({ hosts }: QueryLog, one: PipeSolid, bounds: Bounds): PipeSolid[] =>
  hosts.includes(one.owner) ? partsNear(one, bounds) : [one];

/** Asks for the other pipes' solids that may touch the bounds. Their order does not depend on that of the index. */
export function logQuery(log: QueryLog, neighbours: Neighbourhood, query: PipeQuery): PipeSolid[] {
  const { owners, placedOnly } = query;
  const all = neighbours.groupsNear(query);
  const met = owners ? all.filter(({ owner }) => owners.includes(owner)) : all;
  noteQuery(log, query, met);
  const near: PipeSolid[] = [];
  for (const { solids } of met) {
    for (const one of solids) {
      if (!intersects(one.bounds, query) || (placedOnly && one.reserved)) continue;
      for (const part of asMet(log, one, query)) if (intersects(part.bounds, query)) near.push(part);
    }
  }
  return near.length > 1 ? near.sort(byBounds) : near;
}

/** Call once the work is done, with the index that was asked. */
export function closeLog(log: QueryLog, index: SolidIndex): void {
  if (log.seen.length > 1) log.seen = Array.from(new Set(log.seen));
  log.checked = index.checkpoint;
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
      for (const part of asMet(log, one, log.extent)) if (part === one || wasAskedFor(log, part)) answers.push(part);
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
  const changes =
    (log.checked && index.changesSince(log.checked, log.extent, log.asker)) ?? changesFromSeen(log, index);
  if (changes !== NO_CHANGES) {
    const [before, now] = [answersFrom(log, changes.gone), answersFrom(log, changes.come)];
    if (!isEqual(before, now)) return false;
    // Other groups give the same answers now, and a later check must know those.
    if (now.length > 0) log.seen = index.groupsNear(log.extent, log.asker);
  }
  log.checked = index.checkpoint;
  return true;
}
