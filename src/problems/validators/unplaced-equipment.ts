import { canCarry } from '../../dress/hand/hand-edits.js';
import { tidyTurn, turnOf } from '../../dress/hand/turns.js';
import type { Item } from '../../dress/piece.js';
import { transformPoint } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { formatPoint } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { nounOf, type ItemLook, type PlacedItem } from '../../project/equipment-edits.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import { isRound } from '../../project/styles.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

const drawnByIndex = memoize(
  ({ dressing }: BuiltPipe) => new Map(dressing.items.map((item) => [item.editable?.added, item])),
);

function whyLeftOut(pipe: Pipe, { kind }: PlacedItem): string {
  if (!canCarry(pipe, kind)) return `a ${pipe.style} cannot carry one`;
  if (kind === 'support') return 'there is no surface within reach, or no room for it';
  return kind === 'drainOrVent' ? 'it needs room on a level straight' : 'there is no room for it';
}

/** How an item is drawn otherwise than asked, and the look that would ask for just that. */
function differenceOf(pipe: Pipe, asked: PlacedItem, { editable }: Item): { text: string; look: ItemLook } | undefined {
  const { kind, type, turn } = asked;
  if (kind === 'support' && type !== undefined && type !== editable!.type) {
    const text = `cannot be fixed to a ${type} there, and is fixed to the ${editable!.type}`;
    return { text, look: { type: editable!.type } };
  }
  if (turn === undefined || (kind === 'flange' && !isRound(pipe))) return undefined;
  const drawn = turnOf(pipe, editable!.forward, editable!.toward);
  // A support, and a plate on a duct, take the nearest of four sides.
  const play = kind === 'support' || !isRound(pipe) ? 46 : 1;
  if (Math.abs(tidyTurn(drawn - turn)) <= play) return undefined;
  return { text: `does not fit at a turn of ${turn}°, and is drawn at ${drawn}°`, look: { turn: drawn } };
}

function problemOf(built: BuiltPipe, index: number): Problem | undefined {
  const { pipe, route } = built;
  const equipment = pipe.added?.[index];
  // A baked pipe does not record which of its items were placed by hand.
  if (!equipment || pipe.baked || route.failure) return undefined;
  const warning = { kind: 'unplaced-equipment', severity: 'warning', pipe: pipe.name } as const;
  const [noun, item] = [nounOf(equipment.kind), drawnByIndex(built).get(index)];
  if (!item) {
    const place = transformPoint(pipeToWorld(pipe), equipment.at);
    const message = `The ${noun} added at ${formatPoint(place)} is left out, as ${whyLeftOut(pipe, equipment)}.`;
    const fix = { label: `Remove the ${noun}`, action: 'remove-equipment', pipe: pipe.name, equipment } as const;
    return { ...warning, message, place, fix };
  }
  const difference = differenceOf(pipe, equipment, item);
  if (!difference) return undefined;
  const message = `The ${noun} at ${formatPoint(item.point)} ${difference.text}.`;

  return {
    ...warning,
    message,
    place: item.point,
    fix: { label: 'Keep as drawn', action: 'change-equipment', pipe: pipe.name, equipment, look: difference.look },
  };
}

/** Why the item at an index of `added` is left out or drawn otherwise, if it is. */
export const whyNotAsAsked = (built: BuiltPipe, index: number): string | undefined => problemOf(built, index)?.message;

/** Items that were placed by hand and are not drawn as asked. */
export const unplacedEquipment = (): Validator =>
  eachPipe((built) => (built.pipe.added ?? []).flatMap((_, index) => problemOf(built, index) ?? []));
