import type { Item } from '../../dress/piece.js';
import { distance, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { toPipeSpace } from '../../plant/ends/end-place.js';
import {
  deletePlaced,
  handId,
  indexOfPlaced,
  numbersOf,
  placedKindOf,
  takePlaced,
} from '../../project/equipment-edits.js';
import type { ItemLook, PlacedItem, PlacedKind, Removal } from '../../project/equipment-edits.js';
import type { End } from '../../project/end-anchor.js';
import type { PipeSpec } from '../../project/pipe.js';

/** Metres. */
const SAME_SPOT = 1e-3;

export type ItemChanges = ItemLook & { kind?: PlacedKind; at?: Vec3 };

/** An end's fitting is chosen by a setting, and moves with its end. */
export const isEndId = (id: string): id is End => id === 'start' || id === 'end';

/** The item that was last drawn under an id. */
export const drawnItem = (built: BuiltPipe | undefined, id: string): Item | undefined =>
  built?.dressing.items.find((item) => item.id === id);

/** Puts an item last in `added`, where it makes way for the other hand-placed ones. Returns its id. */
function append(pipe: PipeSpec, item: PlacedItem): string {
  const added = (pipe.added ??= []);
  const id = item.id ?? numbersOf(added).reduce((next, number) => Math.max(next, number + 1), 0);
  added.push({ ...item, id });
  if (id === added.length - 1) delete added[id].id;
  return handId(id);
}

export const addEquipment = (pipe: PipeSpec, kind: PlacedKind, world: Vec3): string =>
  append(pipe, { kind, at: toPipeSpace(pipe, world) });

/** What leaves out an automatic item. Undefined if the pipe has that already, as the drawing lags behind the project. */
function removalOf(pipe: PipeSpec, built: BuiltPipe, { point, editable }: Item): Removal | undefined {
  const { kind, home = point } = editable!;
  const at = toPipeSpace(pipe, home);
  const removalsOf = ({ added = [], removed = [] }: Pick<PipeSpec, 'added' | 'removed'>): Removal[] =>
    [...removed, ...added.flatMap(({ replaces }) => replaces ?? [])].filter((one) => one.kind === kind);
  const [now, drawn] = [removalsOf(pipe), removalsOf(built.pipe)];
  const countAt = (removals: Removal[]): number => removals.filter((one) => distance(one.at, at) < SAME_SPOT).length;
  if (countAt(now) > countAt(drawn)) return undefined;
  const automatic = built.dressing.items.filter(
    (one) => one.editable?.kind === kind && one.editable.added === undefined,
  );
  return { kind, at, others: Math.max(0, automatic.length - 1 - Math.max(0, now.length - drawn.length)) };
}

export function removeEquipment(pipe: PipeSpec, built: BuiltPipe | undefined, id: string): void {
  if (isEndId(id)) return void (pipe[`${id}Fitting`] = 'none');
  const index = indexOfPlaced(pipe, id);
  if (index >= 0) return deletePlaced(pipe, index);
  const item = drawnItem(built, id);
  const removal = item && item.editable!.added === undefined && removalOf(pipe, built!, item);
  if (removal) (pipe.removed ??= []).push(removal);
}

/** What chance gave an automatic item, which it must keep in another place. The rest still follows the settings. */
function lookToKeep({ pipe }: BuiltPipe, { editable }: Item): ItemLook {
  const { kind, type, part } = editable!;
  if (part !== undefined) return { part };
  return kind === 'drainOrVent' || (kind === 'valve' && pipe.valveType === 'random') ? { type } : {};
}

/** Takes an item into the hand: out of `added`, or else as a copy of an automatic one that it replaces. */
function pickUp(pipe: PipeSpec, built: BuiltPipe | undefined, id: string): PlacedItem | undefined {
  const [index, drawn] = [indexOfPlaced(pipe, id), drawnItem(built, id)];
  if (index >= 0) {
    const item = takePlaced(pipe, index);
    const home = drawn?.editable!.home;
    if (item.replaces && home) item.replaces.at = toPipeSpace(pipe, home);
    return item;
  }
  const replaces = drawn && drawn.editable!.added === undefined && removalOf(pipe, built!, drawn);
  if (!replaces) return undefined;
  const kind = placedKindOf(drawn.editable!.kind);
  return { kind, at: toPipeSpace(pipe, drawn.point), ...lookToKeep(built!, drawn), replaces };
}

/** Changes an item, which then counts as placed by hand. An undefined value clears its key. Returns the item's id. */
export function changeEquipment(
  pipe: PipeSpec,
  built: BuiltPipe | undefined,
  id: string,
  changes: ItemChanges,
): string {
  const item = pickUp(pipe, built, id);
  if (!item) return id;
  const kept = Object.entries({ ...item, ...changes }).filter(([, value]) => value !== undefined);
  return append(pipe, Object.fromEntries(kept) as PlacedItem);
}

/** Takes back the edits of one item, so that the automatic one that it replaced returns. */
export function resetEquipment(pipe: PipeSpec, id: string): void {
  const index = indexOfPlaced(pipe, id);
  if (index >= 0) takePlaced(pipe, index);
}
