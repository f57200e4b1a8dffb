// What one item can be changed into, and which of its other settings have any effect.
import { canCarry } from '../../dress/hand/hand-edits.js';
import { partsFitting, partsOf, type Kit } from '../../kit/kit.js';
import { PLACED_KINDS, placedKindOf, typesOf } from '../../project/equipment-edits.js';
import type { ItemKind, ItemLook, PlacedKind } from '../../project/equipment-edits.js';
import type { Pipe } from '../../project/pipe.js';
import { bodySectionOf } from '../../project/section.js';
import { isRound } from '../../project/styles.js';
import { inWords } from './names.js';

export interface ItemChoice extends Pick<ItemLook, 'type' | 'part'> {
  kind: PlacedKind;
}

const NAMES: Record<string, string> = {
  gate: 'Gate valve',
  ball: 'Ball valve',
  butterfly: 'Butterfly valve',
  wrap: 'Wrap label',
  plate: 'Plate label',
  bolted: 'Bolted flange',
  weld: 'Butt weld',
  band: 'Glowing band',
  floor: 'Floor support',
  ceiling: 'Ceiling support',
  wall: 'Wall support',
};

export const nameOfChoice = ({ kind, type, part }: ItemChoice): string =>
  part === undefined ? (NAMES[type ?? kind] ?? inWords(type ?? kind)) : `${inWords(kind)}: ${part}`;

function kitPartsOf(pipe: Pipe, kit: Kit, kind: PlacedKind): { name: string }[] {
  if (kind === 'label') return partsOf(kit, 'label');
  if (kind !== 'valve' && kind !== 'flange') return [];
  return partsFitting(kit, kind === 'valve' ? 'valve' : 'in-line', bodySectionOf(pipe));
}

/** A tray or duct has one kind of joint, and no wraps. */
function builtInTypes(pipe: Pipe, kind: PlacedKind): readonly (string | undefined)[] {
  const types = isRound(pipe) || kind === 'support' ? typesOf(kind) : kind === 'label' ? ['plate'] : [];
  return types.length > 0 ? types : [undefined];
}

export const choicesFor = (pipe: Pipe, kit: Kit | undefined): ItemChoice[] =>
  PLACED_KINDS.filter((kind) => canCarry(pipe, kind)).flatMap((kind) => [
    ...(kit ? kitPartsOf(pipe, kit, kind) : []).map(({ name }) => ({ kind, part: name })),
    ...builtInTypes(pipe, kind).map((type) => ({ kind, type })),
  ]);

/** What makes an item another choice. Its turn and flip carry over to another type of the same kind, except a support. */
export function choiceChanges(from: ItemKind, { kind, type, part }: ItemChoice): ItemLook & ItemChoice {
  const keepsLook = placedKindOf(from) === kind && kind !== 'support';
  return { kind, type, part, ...(!keepsLook && { turn: undefined, flip: undefined, text: undefined }) };
}

export const canTurn = (pipe: Pipe, kind: ItemKind): boolean => isRound(pipe) || placedKindOf(kind) !== 'flange';

/** A support's turn chooses its surface, so it takes the place of its type. */
export const turnChanges = (kind: ItemKind, turn: number | undefined): ItemLook =>
  placedKindOf(kind) === 'support' ? { turn, type: undefined } : { turn };

export const canFlip = ({ kind, type, part }: ItemChoice): boolean =>
  kind === 'label'
    ? part === undefined
    : kind === 'gauge' || part !== undefined || type === 'ball' || type === 'butterfly';
