import * as z from 'zod';
import { generateSchema } from './generate-settings.js';
import { choiceSetting, numberSetting, optionalShape, vectorSchema, vectorSetting } from './setting.js';

/** Pipes pass through a PipeIgnore mesh as if it were not there, and through a PipeWall square on, with a sleeve. */
export const LEVEL_TAGS = ['PipeIgnore', 'PipeWall'] as const;
export type LevelTag = (typeof LEVEL_TAGS)[number];

/** The type of a mesh that marks room for every pipe to stay out of. It is not part of the level itself. */
export const KEEP_OUT = 'keep-out';

/** The type of a sky brush or a skybox. */
export const SKY = 'sky';

/** Whether meshes of a type keep every pipe out, without being a surface to follow or to fix anything to. */
export const isBarrier = (type: string): boolean => type === KEEP_OUT || type === SKY;

export const LEVEL_SETTINGS = {
  scale: numberSetting('Metres to one unit of the file: 0.01 for centimetres.', { default: 1, min: 1e-6, max: 1e6 }),
  upAxis: choiceSetting('The axis that points up in the file.', ['y', 'z'], 'y'),
  position: vectorSetting("Where the level's origin lies.", 'm'),
  rotation: vectorSetting('Turns the level about X, then Y, then Z.', '°'),
};

const byNode = <Value extends z.ZodType>(value: Value, help: string): z.ZodOptional<z.ZodRecord<z.ZodString, Value>> =>
  z.record(z.string(), value).describe(help).optional();

const tag = z.enum(LEVEL_TAGS);
const move = z.strictObject({ position: vectorSchema.optional(), rotation: vectorSchema.optional() });
const size = z.number().min(0.001).max(10_000);

export const levelEntrySchema = z
  .strictObject({
    name: z.string().min(1).max(200).describe('What the outliner calls the level.').optional(),
    file: z.string().min(1).describe('A mesh file, relative to the project file.').optional(),
    box: z.tuple([size, size, size]).describe('A blockout box of this size, centred on its position.').optional(),
    generate: generateSchema.describe('A level that is built from this seed and these settings.').optional(),
    ...optionalShape(LEVEL_SETTINGS),
    tags: byNode(z.union([tag, z.array(tag)]), "Tags by node name, in place of the file's own. [] clears them."),
    types: byNode(z.string().min(1), "Types by node name, in place of the file's own."),
    materialTags: byNode(z.union([tag, z.array(tag)]), 'Tags for all the faces of a material, by its name.'),
    materialTypes: byNode(z.string().min(1), 'Types for all the faces of a material, by its name.'),
    include: z
      .union([z.boolean(), z.array(z.string())])
      .describe('Brings back what is left out because nobody sees it, such as collision proxies: all, or these nodes.')
      .optional(),
    moved: byNode(move, 'Meshes turned about their centre and then moved, in world metres and degrees, by node name.'),
    hidden: z
      .union([z.boolean(), z.array(z.string())])
      .describe('Hidden in the editor: all, or these nodes.')
      .optional(),
    unlocked: z
      .union([z.boolean(), z.array(z.string())])
      .describe('Can be picked in the viewport: all, or these nodes.')
      .optional(),
  })
  .refine(({ file, box, generate }) => [file, box, generate].filter((source) => source !== undefined).length === 1, {
    error: 'needs one of "file", "box" and "generate"',
  });

/** One entry of a project's `levels`. */
export type LevelEntry = z.infer<typeof levelEntrySchema>;
