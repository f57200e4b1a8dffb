import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import { byBounds, type Checkpoint, type PipeSolid, type SolidGroup, type SolidIndex } from './solid-index.js';

/** The bounds in which a pipe asks for other pipes. With `placedOnly`, reserved room does not count. */
export interface PipeQuery extends Bounds {
  placedOnly?: boolean;
}

/** What one pipe asked about other pipes. While the answers stay the same, so does the work that was built on them. */
export interface QueryLog {
  asker: string;
  queries: PipeQuery[];
  /** The bounds of all the queries, and the groups that lay in them. */
  extent: Bounds;
  seen: SolidGroup[];
  /** When the answers were last known to hold. It means nothing on another thread. */
  checked?: Checkpoint;
}

export const newQueryLog = (asker: string): QueryLog => ({ asker, queries: [], extent: emptyBounds(), seen: [] });

export function noteQuery(log: QueryLog, query: PipeQuery): void {
  log.queries.push(query);
  include(log.extent, query);
}

/** Asks for the other pipes' solids that may touch the bounds. */
export function logQuery(log: QueryLog, index: SolidIndex, query: PipeQuery): PipeSolid[] {
  noteQuery(log, query);
  const near = index.solidsNear(query, log.asker);
  return query.placedOnly ? near.filter(({ reserved }) => !reserved) : near;
}

/** Call once the work is done, with the index that was asked. */
export function closeLog(log: QueryLog, index: SolidIndex, seen = index.groupsNear(log.extent, log.asker)): void {
  log.seen = seen;
  log.checked = index.checkpoint;
}

export const wasAskedFor = ({ queries, extent }: QueryLog, { bounds, reserved }: PipeSolid): boolean =>
  intersects(bounds, extent) && queries.some((query) => intersects(query, bounds) && !(reserved && query.placedOnly));

function answersFrom(log: QueryLog, groups: SolidGroup[]): PipeSolid[] {
  const answers = groups.flatMap(({ solids }) => solids.filter((one) => wasAskedFor(log, one)));
  return answers.sort(byBounds);
}

/** Whether this index would give every answer again. */
export function holdsIn(log: QueryLog, index: SolidIndex): boolean {
  if (!log.checked || !index.isUnchangedSince(log.checked, log.extent, log.asker)) {
    const now = index.groupsNear(log.extent, log.asker);
    const had = new Set(log.seen);
    const come = now.filter((group) => !had.delete(group));
    if (!isEqual(answersFrom(log, [...had]), answersFrom(log, come))) return false;
    log.seen = now;
  }
  log.checked = index.checkpoint;
  return true;
}
