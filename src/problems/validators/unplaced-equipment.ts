import { canCarry } from '../../dress/hand/hand-edits.js';
import { tidyTurn, turnOf } from '../../dress/hand/turns.js';
import type { Editable } from '../../dress/piece.js';
import { transformPoint } from '../../math/matrix.js';
import { formatPoint } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { nounOf, type PlacedItem } from '../../project/equipment-edits.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import { isRound } from '../../project/styles.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

function whyLeftOut(pipe: Pipe, { kind, type }: PlacedItem): string {
  if (!canCarry(pipe, kind)) return `a ${pipe.style} cannot carry one`;
  if (kind === 'support') return `there is no ${type ?? 'surface'} within reach, or no room for it`;
  return kind === 'drainOrVent' ? 'it needs room on a level straight' : 'there is no room for it';
}

/** The turn that an item has, where that is not the one asked for. Supports and ducts take the nearest side anyway. */
function otherTurn(pipe: Pipe, { kind, turn }: PlacedItem, { forward, toward }: Editable): number | undefined {
  if (turn === undefined || kind === 'support' || !isRound(pipe)) return undefined;
  const drawn = turnOf(pipe, forward, toward);
  return Math.abs(tidyTurn(drawn - turn)) > 1 ? drawn : undefined;
}

function check({ pipe, route, dressing }: BuiltPipe): Problem[] {
  // A baked pipe does not record which of its items were placed by hand.
  if (!pipe.added || pipe.baked || route.failure) return [];
  const drawn = new Map(dressing.items.map((item) => [item.editable?.added, item]));
  const warning = { kind: 'unplaced-equipment', severity: 'warning', pipe: pipe.name } as const;
  return pipe.added.flatMap((equipment, index): Problem | [] => {
    const [noun, item] = [nounOf(equipment.kind), drawn.get(index)];
    const place = item?.point ?? transformPoint(pipeToWorld(pipe), equipment.at);
    if (!item) {
      const message = `The ${noun} added at ${formatPoint(place)} is left out, as ${whyLeftOut(pipe, equipment)}.`;
      const fix = { label: `Remove the ${noun}`, action: 'remove-equipment', pipe: pipe.name, equipment } as const;
      return { ...warning, message, place, fix };
    }
    const turn = otherTurn(pipe, equipment, item.editable!);
    if (turn === undefined) return [];
    const message = `The ${noun} at ${formatPoint(place)} does not fit at a turn of ${equipment.turn}°, and is drawn at ${turn}°.`;
    const settings = { added: pipe.added!.with(index, { ...equipment, turn }) };
    return {
      ...warning,
      message,
      place,
      fix: { label: `Keep it at ${turn}°`, action: 'set', pipe: pipe.name, settings },
    };
  });
}

/** Items that were placed by hand and are not drawn as asked. */
export const unplacedEquipment = (): Validator => eachPipe(check);
