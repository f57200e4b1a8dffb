import { transformPoint } from '../../math/matrix.js';
import { distance } from '../../math/vec3.js';
import { handId, numbersOf, PLACED_ITEMS, type PlacedKind } from '../../project/equipment-edits.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import { isFlexible, isRound } from '../../project/styles.js';
import type { Assembly } from '../assembly.js';
import { fitEquipmentAt, STRAIGHTS_TRIED } from '../equipment/fit-equipment.js';
import { fitJointAt } from '../joints.js';
import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import { placesNear, type Run } from '../run.js';
import { fitSupportAt } from '../supports/fit-supports.js';
import { matchRemovals, type Claim } from './removals.js';

export const canCarry = (pipe: Pipe, kind: PlacedKind): boolean =>
  !isFlexible(pipe) && (isRound(pipe) || PLACED_ITEMS[kind].fitsOn === 'any');

/** Fits one item as near to a mark as it can be. `others` are the pipes that a frame may carry too. */
function fitItem(layout: Layout, kind: PlacedKind, mark: Mark, others: Run[]): Assembly | undefined {
  const range = Math.min(mark.span.length, 2 + 8 * layout.run.size);
  if (kind === 'support') return fitSupportAt(layout, mark, range, others);
  return kind === 'flange' ? fitJointAt(layout, mark, range) : fitEquipmentAt(layout, kind, mark, range);
}

/** Fits the pipe's `added`, in order, to a layout that has no automatic items. */
export function fitPlacedItems(layout: Layout, marks: Marks, others: Run[]): Assembly[] {
  const { run } = layout;
  const { added = [] } = run.pipe;
  const [toWorld, numbers] = [pipeToWorld(run.pipe), numbersOf(added)];
  return added.flatMap((item, added) => {
    for (const place of placesNear(run, transformPoint(toWorld, item.at)).slice(0, STRAIGHTS_TRIED)) {
      const assembly = fitItem(
        layout,
        item.kind,
        { ...marks.at(place, numbers[added]), look: item, byHand: true },
        others,
      );
      if (assembly) return Object.assign(assembly, { id: handId(numbers[added]), added });
    }
    return [];
  });
}

/** Whether a hand-placed support or flange stands where an automatic one did. A second beside it would be of no use. */
const isSuperseded = ({ kind, station, run }: Assembly, placed: Assembly[]): boolean =>
  (kind === 'support' || kind === 'flange') &&
  placed.some((one) => one.kind === kind && distance(one.station.point, station.point) < 0.3 + 2 * run.size);

/** Fits an automatic item again, beside the place that a hand-placed one has taken. One at a corner has no other. */
function makeWay(layout: Layout, marks: Marks, old: Assembly, others: Run[]): void {
  const { kind, id, span, along, type, part, station } = old;
  if (!kind || kind === 'elbowJoint' || kind === 'trunnion') return;
  const moved = fitItem(layout, kind, { ...marks.at({ span, along }), look: { type, part } }, others);
  if (moved) Object.assign(moved, { id, home: station.point });
}

/**
 * Edits a layout that was dressed as if there were no edits, so that an edit moves nothing that it does not touch.
 * `placed` are from `fitPlacedItems`, and `spacers` keep room that they may take. Returns the items that were removed.
 */
export function applyHandEdits(
  layout: Layout,
  marks: Marks,
  { placed, spacers, others }: { placed: Assembly[]; spacers: Assembly[]; others: Run[] },
): Assembly[] {
  const { run } = layout;
  const { added = [], removed = [] } = run.pipe;
  if (added.length + removed.length === 0) return [];
  // Each dressing numbers its pieces, so it needs copies of those that are kept between dressings.
  const copies = new Map(placed.map((assembly) => [assembly.added, assembly.copy()]));
  const claims = [
    ...removed.map((removal): Claim & { copy?: Assembly } => ({ removal })),
    ...added.flatMap(({ kind, replaces: removal }, index) => {
      const copy = copies.get(index);
      return removal ? { removal, copy, successor: kind === removal.kind ? copy?.station.point : undefined } : [];
    }),
  ];
  const gone = matchRemovals(run, claims, layout.assemblies);
  const copyFor = new Map<Claim, Assembly | undefined>(claims.map((claim) => [claim, claim.copy]));
  for (const [assembly, claim] of gone) {
    layout.remove(assembly);
    const copy = copyFor.get(claim);
    if (copy) copy.home ??= assembly.station.point;
  }

  const lifted = placed.length > 0 ? [...spacers, ...layout.assemblies.filter(({ kind }) => kind)] : [];
  for (const assembly of lifted) layout.remove(assembly);
  for (const copy of copies.values()) layout.fit(copy);
  const displaced = lifted.filter((one) => !layout.fit(one));
  const superseded = displaced.filter((one) => isSuperseded(one, placed));
  for (const assembly of displaced) if (!superseded.includes(assembly)) makeWay(layout, marks, assembly, others);
  return [...gone.keys(), ...superseded];
}
