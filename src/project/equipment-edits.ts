import * as z from 'zod';
import { EQUIPMENT, MAX_LABEL_LENGTH, type Editable } from './equipment.js';
import { vectorSchema } from './setting.js';

/** The items that can be placed by hand. */
export const PLACED_ITEMS = {
  ...EQUIPMENT,
  flange: {
    noun: 'flange',
    fitsOn: 'any',
    types: ['bolted', 'coupling', 'weld', 'band'],
    tool: { key: 'Shift+J', icon: 'M9 4v16h6V4zM12 4v16M2 9h7M2 15h7M15 9h7M15 15h7' },
  },
  support: {
    noun: 'support',
    fitsOn: 'any',
    types: ['floor', 'ceiling', 'wall'],
    tool: { key: 'Shift+S', icon: 'M12 13a5 5 0 0 0 0-10 5 5 0 0 0 0 10v8M6 21h12' },
  },
} as const satisfies Record<string, Editable>;
export type PlacedKind = keyof typeof PLACED_ITEMS;
export const PLACED_KINDS = Object.keys(PLACED_ITEMS) as PlacedKind[];

/** The automatic items that belong to a corner, and what each becomes when it is moved by hand. */
const CORNER_ITEMS = { elbowJoint: 'flange', trunnion: 'support' } as const;
export type ItemKind = PlacedKind | keyof typeof CORNER_ITEMS;
const ITEM_KINDS = [...PLACED_KINDS, ...Object.keys(CORNER_ITEMS)] as ItemKind[];

export const placedKindOf = (kind: ItemKind): PlacedKind =>
  kind === 'elbowJoint' || kind === 'trunnion' ? CORNER_ITEMS[kind] : kind;
export const nounOf = (kind: ItemKind): string => PLACED_ITEMS[placedKindOf(kind)].noun;
export const typesOf = (kind: PlacedKind): readonly string[] => (PLACED_ITEMS[kind] as Editable).types ?? [];

/** The items that have a tool of their own. */
export type EquipmentKind = {
  [Kind in PlacedKind]: (typeof PLACED_ITEMS)[Kind] extends { tool: object } ? Kind : never;
}[PlacedKind];
export const EQUIPMENT_KINDS = PLACED_KINDS.filter((kind) => 'tool' in PLACED_ITEMS[kind]) as EquipmentKind[];

export const isEquipmentKind = (name: string): name is EquipmentKind => EQUIPMENT_KINDS.some((kind) => kind === name);

/** Makes an object with one value for each kind. */
export const byEquipmentKind = <Value>(valueOf: (kind: EquipmentKind) => Value): Record<EquipmentKind, Value> =>
  Object.fromEntries(EQUIPMENT_KINDS.map((kind) => [kind, valueOf(kind)])) as Record<EquipmentKind, Value>;

const at = vectorSchema.describe("A point in the pipe's space, on or near the run.");

const removalSchema = z.strictObject({
  kind: z.enum(ITEM_KINDS),
  at,
  others: z
    .int()
    .min(0)
    .describe(
      'How many automatic items of its kind were left. If a new route has more, the nearest goes from anywhere.',
    )
    .optional(),
});

/** An automatic item that is left out, known by its place. */
export type Removal = z.infer<typeof removalSchema>;

const placedItemSchema = z
  .strictObject({
    kind: z.enum(PLACED_KINDS),
    at,
    id: z.int().min(0).max(1e9).describe('The number in its id. Left out, it is its index in the list.').optional(),
    type: z
      .enum([...new Set(PLACED_KINDS.flatMap(typesOf))])
      .describe("Which valve, flange, support, label or drain it is. Left out, the pipe's settings decide.")
      .optional(),
    part: z
      .string()
      .min(1)
      .max(200)
      .describe("The part of the pipe's kit that a valve, flange or label is.")
      .optional(),
    turn: z.number().min(-360).max(360).describe('Degrees round the pipe from its top.').optional(),
    flip: z.boolean().describe('Reverses its lever, dial or arrow.').optional(),
    text: z.string().max(MAX_LABEL_LENGTH).describe("A label's own text.").optional(),
    replaces: removalSchema.describe('The automatic item that it was made from, which is left out.').optional(),
  })
  .superRefine(({ kind, type }, context) => {
    const types = typesOf(kind);
    if (type === undefined || types.includes(type)) return;
    const message = types.length > 0 ? `must be one of ${types.join(', ')}` : 'must be left out';
    context.addIssue({ code: 'custom', path: ['type'], message: `${message} for a ${nounOf(kind)}` });
  });

/** An item that was placed by hand. It is known by its place, so it stays put when the route changes elsewhere. */
export type PlacedItem = z.infer<typeof placedItemSchema>;

/** How an item differs from what the pipe's settings would give. */
export type ItemLook = Pick<PlacedItem, 'type' | 'part' | 'turn' | 'flip' | 'text'>;

export const equipmentEditsShape = {
  added: z.array(placedItemSchema).describe('Items placed by hand. Automatic ones make way for them.').optional(),
  removed: z.array(removalSchema).describe('Automatic items that are left out.').optional(),
};

export interface HandEdits {
  added?: PlacedItem[];
  removed?: Removal[];
}

/** The number of each item of `added`. One that is taken, as in a file edited by hand, gives way to a new one. */
export function numbersOf(added: readonly PlacedItem[]): number[] {
  const taken = new Set<number>();
  let spare = added.reduce((most, { id = 0 }) => Math.max(most, id + 1), added.length);
  return added.map(({ id }, index) => {
    const number = taken.has(id ?? index) ? spare++ : (id ?? index);
    taken.add(number);
    return number;
  });
}

export const handId = (number: number): string => `hand-${number}`;

/** Where in `added` the item with an id is, or -1. */
export const indexOfPlaced = ({ added = [] }: HandEdits, id: string): number =>
  numbersOf(added).map(handId).indexOf(id);

/** Takes an item out of `added`. The others keep their ids. */
export function takePlaced(pipe: HandEdits, index: number): PlacedItem {
  const added = pipe.added!;
  numbersOf(added).forEach((number, i) => i >= index && (added[i].id = number));
  const [item] = added.splice(index, 1);
  if (added.length === 0) delete pipe.added;
  return item;
}

/** Deletes an item of `added`. The automatic item that it replaced stays away. */
export function deletePlaced(pipe: HandEdits, index: number): void {
  const { replaces } = takePlaced(pipe, index);
  if (replaces) (pipe.removed ??= []).push(replaces);
}

/** Every point that a pipe's hand edits hold. */
export const spotsOf = ({ added = [], removed = [] }: HandEdits): Pick<Removal, 'at'>[] => [
  ...added,
  ...added.flatMap(({ replaces }) => replaces ?? []),
  ...removed,
];
