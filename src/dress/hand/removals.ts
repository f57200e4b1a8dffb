// Finds the automatic item that each removal means. A new route moves the automatic items, so a removal that finds
// none at its point takes the nearest within reach. Each takes one, and no two take the same.
import { transformPoint } from '../../math/matrix.js';
import { distance, length, reject, subtract, type Vec3 } from '../../math/vec3.js';
import type { ItemKind, Removal } from '../../project/equipment-edits.js';
import { ALL_EQUIPMENT } from '../../project/equipment.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import type { Assembly } from '../assembly.js';
import { placesNear, type Run, type RunSpan } from '../run.js';

/** Metres from the pipe's surface within which an item is still where it was removed. */
const SAME_PLACE = 0.3;
/** The most metres, and the largest share of the spacing, at which two items of a kind look like one that was doubled. */
const CROWDED = { metres: 1.5, share: 0.3 };

export interface Claim {
  removal: Removal;
  /** Where the item that replaces it stands, if that is of the same kind. */
  successor?: Vec3;
}

/** The metres between the automatic items of a kind, or 0, and whether it also has some that go by the straight. */
function rulesOf(pipe: Pipe, kind: ItemKind): { spacing: number; byStraight: boolean } {
  const [, rules] = ALL_EQUIPMENT.find(([name]) => name === kind) ?? [];
  if (!rules) {
    const spacing = kind === 'support' ? pipe.supportSpacing : kind === 'flange' ? pipe.flangeEvery : 0;
    return { spacing, byStraight: false };
  }
  const { every, chance, atStart } = rules;
  const byStraight = Boolean((chance && pipe[chance.setting]) || (atStart && pipe[atStart]));
  return { spacing: every ? Number(pipe[every.setting]) : 0, byStraight };
}

/** The straight nearest to a point, and how far the run has moved aside from the point. A shortened one has not. */
function driftAt(run: Run, point: Vec3): { straight?: RunSpan; drift: number } {
  const [nearest] = placesNear(run, point);
  if (!nearest) return { drift: 0 };
  const { span, along, away } = nearest;
  const isPastEnd = !run.line.closed && [0, run.length].some((end) => Math.abs(span.distance + along - end) < 1e-9);
  if (isPastEnd) return { drift: length(reject(subtract(point, span.point), span.forward)) };
  return { straight: span, drift: away };
}

/** The most items that a removal weighs, which bounds the work for a pipe with thousands of edits. */
const CANDIDATES = 6;
/** The most removals in a row that pass their items on. */
const LONGEST_CHAIN = 200;

function matchKind(run: Run, kind: ItemKind, claims: Claim[], items: Assembly[]): Map<Assembly, Claim> {
  const toWorld = pipeToWorld(run.pipe);
  const { spacing, byStraight } = rulesOf(run.pipe, kind);
  const points = new Map(claims.map((claim) => [claim, transformPoint(toWorld, claim.removal.at)]));
  const gap = (claim: Claim, item: Assembly): number => distance(points.get(claim)!, item.station.point);
  const taken = new Map<Assembly, Claim>();
  const waiting = new Set(claims);
  const free = (): Assembly[] => items.filter((item) => !taken.has(item));
  const take = (claim: Claim, item: Assembly): void => void (waiting.delete(claim), taken.set(item, claim));

  const inPlace = claims.flatMap((claim) => {
    const point = points.get(claim)!;
    const there = items.filter(({ station }) => distance(point, station.point) <= SAME_PLACE + run.size / 2);
    return there.map((item) => ({ claim, item }));
  });
  for (const { claim, item } of inPlace.sort((a, b) => gap(a.claim, a.item) - gap(b.claim, b.item)))
    if (waiting.has(claim) && !taken.has(item)) take(claim, item);

  const moved = [...waiting];
  const crowding = spacing > 0 ? Math.min(CROWDED.metres, CROWDED.share * spacing) : CROWDED.metres;
  const crowds = ({ successor }: Claim, item: Assembly): boolean =>
    successor !== undefined && distance(successor, item.station.point) < crowding;
  const left = free();
  const wishes = new Map(
    moved.map((claim) => {
      const point = points.get(claim)!;
      const { straight, drift } = driftAt(run, point);
      const reach = SAME_PLACE + run.size / 2 + spacing + 2 * drift;
      const near = left.filter(
        ({ station, span }) => distance(point, station.point) <= reach || (byStraight && span === straight),
      );
      const cost = (item: Assembly): number => (crowds(claim, item) ? 0 : gap(claim, item));
      return [claim, near.sort((a, b) => cost(a) - cost(b)).slice(0, CANDIDATES)];
    }),
  );
  // A removal may pass its item on to a neighbour that has no other within reach.
  const assign = (claim: Claim, seen: Set<Assembly>): boolean => {
    const wished = wishes.get(claim)!;
    const item =
      wished.find((one) => !taken.has(one)) ??
      wished.find((one) => !seen.has(one) && seen.size < LONGEST_CHAIN && assign(taken.get(one)!, seen.add(one)));
    if (item) take(claim, item);
    return item !== undefined;
  };
  const nearestGap = (claim: Claim): number => Math.min(...wishes.get(claim)!.map((item) => gap(claim, item)), 1e12);
  for (const claim of moved.toSorted((a, b) => nearestGap(a) - nearestGap(b))) assign(claim, new Set());

  // An item may have moved out of reach, as a random one does to another straight. Then the pipe has one too many.
  const others = claims.reduce((least, { removal }) => Math.min(least, removal.others ?? Infinity), Infinity);
  for (const claim of [...waiting]) {
    if (items.length - taken.size <= others) break;
    take(claim, free().reduce((a, b) => (gap(claim, b) < gap(claim, a) ? b : a))); // prettier-ignore
  }
  for (const claim of moved)
    for (const item of left) if (!taken.has(item) && crowds(claim, item)) taken.set(item, claim);
  return taken;
}

/** The automatic items that are left out, each with the removal that took it. */
export function matchRemovals(run: Run, claims: Claim[], assemblies: Assembly[]): Map<Assembly, Claim> {
  const kinds = new Set(claims.map(({ removal }) => removal.kind));
  return new Map(
    [...kinds].flatMap((kind) => [
      ...matchKind(
        run,
        kind,
        claims.filter(({ removal }) => removal.kind === kind),
        assemblies.filter((assembly) => assembly.kind === kind),
      ),
    ]),
  );
}
