import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import {
  byBounds,
  solidsAmong,
  type Checkpoint,
  type PipeSolid,
  type SolidGroup,
  type SolidIndex,
} from './solid-index.js';

/** The bounds in which a pipe asks for other pipes. With `placedOnly`, reserved room does not count. */
export interface PipeQuery extends Bounds {
  placedOnly?: boolean;
}

/** What one pipe asked about other pipes. While the answers stay the same, so does the work that was built on them. */
export interface QueryLog {
  asker: string;
  /** `QUERY_SIZE` numbers for each: its minimum, its maximum, and 1 if it is `placedOnly`. */
  queries: number[];
  /** The bounds of all the queries. */
  extent: Bounds;
  /** Groups within those bounds, among them all that a query met. */
  seen: SolidGroup[];
  /** When the answers were last known to hold. It means nothing on another thread. */
  checked?: Checkpoint;
}

const QUERY_SIZE = 7;

export const newQueryLog = (asker: string): QueryLog => ({
  asker,
  queries: [],
  extent: emptyBounds(),
  seen: [],
  checked: undefined,
});

/** `met` is every group of other pipes whose bounds meet the query. */
export function noteQuery(log: QueryLog, query: PipeQuery, met: SolidGroup[]): void {
  const { min, max } = query;
  log.queries.push(min[0], min[1], min[2], max[0], max[1], max[2], query.placedOnly ? 1 : 0);
  include(log.extent, query);
  for (const group of met) log.seen.push(group);
}

/** Asks for the other pipes' solids that may touch the bounds. */
export function logQuery(log: QueryLog, index: SolidIndex, query: PipeQuery): PipeSolid[] {
  const met = index.groupsNear(query, log.asker);
  noteQuery(log, query, met);
  const near = solidsAmong(met, query);
  return query.placedOnly ? near.filter(({ reserved }) => !reserved) : near;
}

/** Call once the work is done, with the index that was asked. */
export function closeLog(log: QueryLog, index: SolidIndex): void {
  if (log.seen.length > 1) log.seen = Array.from(new Set(log.seen));
  log.checked = index.checkpoint;
}

export function wasAskedFor(
  { queries, extent }: QueryLog,
  { bounds, reserved }: Pick<PipeSolid, 'bounds' | 'reserved'>,
): boolean {
  if (!intersects(bounds, extent)) return false;
  const { min, max } = bounds;
  for (let at = 0; at < queries.length; at += QUERY_SIZE) {
    const meets =
      queries[at] <= max[0] &&
      queries[at + 3] >= min[0] &&
      queries[at + 2] <= max[2] &&
      queries[at + 5] >= min[2] &&
      queries[at + 1] <= max[1] &&
      queries[at + 4] >= min[1];
    if (meets && !(reserved && queries[at + 6])) return true;
  }
  return false;
}

function answersFrom(log: QueryLog, groups: Iterable<SolidGroup>): PipeSolid[] {
  const answers: PipeSolid[] = [];
  for (const group of groups) {
    if (!wasAskedFor(log, group)) continue;
    for (const one of group.solids) if (wasAskedFor(log, one)) answers.push(one);
  }
  return answers.sort(byBounds);
}

/** Whether this index would give every answer again. */
export function holdsIn(log: QueryLog, index: SolidIndex): boolean {
  if (!log.checked || !index.isUnchangedSince(log.checked, log.extent, log.asker)) {
    const now = index.groupsNear(log.extent, log.asker);
    const had = new Set(log.seen);
    const come = now.filter((group) => !had.delete(group));
    if (!isEqual(answersFrom(log, had), answersFrom(log, come))) return false;
    log.seen = now;
  }
  log.checked = index.checkpoint;
  return true;
}
