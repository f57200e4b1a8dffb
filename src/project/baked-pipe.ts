import * as z from 'zod';
import { LOOK_SETTINGS, SERVICES } from './dress-settings.js';
import { colorSetting, COORDINATE_LIMIT, farMetresSchema, vectorSchema } from './setting.js';

/** Metres. Sizes are saved to this, and a part that is flatter has no normals. */
export const MIN_BAKED_SIZE = 1e-6;

const size = z.number().min(MIN_BAKED_SIZE).max(COORDINATE_LIMIT);
const share = z.number().min(0).max(1);
const word = z.string().min(1).max(200);

const finishSchema = z.strictObject({
  surface: word,
  color: colorSetting('', '#000000').schema,
  wear: z.number().min(0).max(1),
  flowSpeed: LOOK_SETTINGS.flowSpeed.schema,
});

const decalSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('legend'),
    text: z.string().max(200),
    service: z.enum(SERVICES),
    arrow: z.enum(['left', 'right']),
    aspect: z.number().positive(),
  }),
  z.strictObject({ kind: z.literal('dial') }),
  z.strictObject({ kind: z.literal('hazard') }),
]);

const rigidKindSchema = z.strictObject({
  part: z.string().min(1).max(1000),
  scale: z.tuple([size, size, size]),
  decal: decalSchema.optional(),
  trim: word.optional(),
  finish: finishSchema,
});

const sweptKindSchema = z.strictObject({
  profile: word,
  width: size,
  height: size,
  sides: z.int().min(0).max(128).optional(),
  finish: finishSchema,
});

const pieceSchema = z.strictObject({
  kind: z.int().min(0).describe('Its index in "kinds".'),
  at: vectorSchema,
  turn: z
    .tuple([z.number(), z.number(), z.number(), z.number()])
    .refine((turn) => Math.abs(Math.hypot(...turn) - 1) < 1e-3, 'must be a unit quaternion')
    .describe('A quaternion: x, y, z, w.'),
  distance: farMetresSchema.describe('Metres along the run.'),
  item: z.int().min(0).describe('The index in "items" of the item that it is part of.').optional(),
  sway: z
    .tuple([share, share])
    .describe('The weight for wind sway where a piece of a cable begins and ends.')
    .optional(),
  length: size.describe('Metres along a swept piece.').optional(),
  bend: z
    .tuple([z.number().positive().max(7), z.number()])
    .describe("Radians that a swept piece turns, and the direction that it turns toward in its profile's plane.")
    .optional(),
});

const ends = { from: vectorSchema, to: vectorSchema };
const solidSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['capsule', 'cylinder']), ...ends, radius: size }),
  z.strictObject({ kind: z.literal('box'), ...ends, up: vectorSchema, width: size, height: size }),
]);

/** What Bake in place saves of a pipe. Everything is in the pipe's space, so it moves with `position` and `rotation`. */
export const bakedPipeSchema = z
  .strictObject({
    points: z.array(vectorSchema).min(2).describe("The centreline's ends and corners, in the pipe's space."),
    kinds: z.array(z.union([rigidKindSchema, sweptKindSchema])).describe('What the pieces have in common.'),
    pieces: z.array(pieceSchema).min(1),
    items: z
      .array(
        z.strictObject({
          id: word.optional(),
          name: word,
          at: vectorSchema,
          top: vectorSchema.describe("The way that a valve's stem points.").optional(),
          length: farMetresSchema.min(0).optional(),
          size: word.optional(),
        }),
      )
      .describe('What the bill of materials lists.'),
    solids: z.array(solidSchema).describe('The room that other pipes keep clear of, beyond the run itself.'),
  })
  .superRefine(({ kinds, pieces, items }, context) => {
    pieces.forEach(({ kind, length, item }, index) => {
      const report = (key: string, message: string): void =>
        context.addIssue({ code: 'custom', path: ['pieces', index, key], message });
      if (item !== undefined && item >= items.length)
        report('item', `must be less than ${items.length}, the number of items`);
      if (kind < 0) return;
      if (kind >= kinds.length) report('kind', `must be less than ${kinds.length}, the number of kinds`);
      else if ('profile' in kinds[kind] && length === undefined) report('length', 'is needed by a swept piece');
    });
  });

export type BakedPipe = z.infer<typeof bakedPipeSchema>;
