import * as z from 'zod';
import { fillRecordSchema } from './fill-settings.js';
import { isKitPath, KIT_ENDING } from './kit-file.js';
import { levelEntrySchema } from './level-entry.js';
import { pipeSchema } from './pipe.js';
import { presetSchema } from './presets.js';
import { farMetresSchema } from './setting.js';

export const PROJECT_VERSION = 1;

export const projectSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(PROJECT_VERSION),
  checksum: z
    .string()
    .describe('Written by the command that made this project, to tell later whether it has been edited.')
    .optional(),
  origin: z
    .tuple([farMetresSchema, farMetresSchema, farMetresSchema])
    .describe("Where on the map the project's zero lies, in metres with Y up. Imported data is stored against it.")
    .optional(),
  levels: z.array(levelEntrySchema).default([]),
  kits: z
    .record(z.string().min(1).max(100), z.string().refine(isKitPath, `must end in ${KIT_ENDING}`))
    .describe('The paths of kit files, by the names that pipes use.')
    .optional(),
  pipes: z.array(pipeSchema).default([]),
  fills: z
    .record(z.string().min(1).max(200), fillRecordSchema)
    .describe('The fills that made pipes, by name.')
    .optional(),
  presets: z.record(z.string().min(1), presetSchema).describe("The user's own presets, by name.").optional(),
});

/** A project as its file has it. Pipe names are unique. */
export type Project = z.infer<typeof projectSchema>;

export const emptyProject = (): Project => ({ version: PROJECT_VERSION, levels: [], pipes: [] });
