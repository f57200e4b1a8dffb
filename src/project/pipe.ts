import * as z from 'zod';
import { placement, type Matrix } from '../math/matrix.js';
import { bakedPipeSchema } from './baked-pipe.js';
import { CABLE_SETTINGS } from './cable-settings.js';
import {
  BODY_SETTINGS,
  DRESS_SETTINGS,
  EQUIPMENT_SETTINGS,
  FITTING_SETTINGS,
  LOOK_SETTINGS,
  SUPPORT_SETTINGS,
} from './dress-settings.js';
import { anchorsShape, type End } from './end-anchor.js';
import { equipmentEditsShape } from './equipment-edits.js';
import { BUILT_IN_PRESETS, type Preset } from './presets.js';
import { GRID_SETTINGS, ROUTE_SETTINGS } from './route-settings.js';
import { defaultsOf, optionalShape, vectorSchema, type Settings, type ValuesOf } from './setting.js';
import { shapedRouteSchema } from './shaped-route.js';
import { STYLE_TABLE } from './styles.js';

/** Every pipe setting, grouped and ordered as the inspector and the reference page show them. */
export const SETTING_GROUPS: Record<string, Settings> = {
  Cable: CABLE_SETTINGS,
  Route: ROUTE_SETTINGS,
  Pipe: BODY_SETTINGS,
  Look: LOOK_SETTINGS,
  Grid: GRID_SETTINGS,
  Fittings: FITTING_SETTINGS,
  Equipment: EQUIPMENT_SETTINGS,
  Supports: SUPPORT_SETTINGS,
};

export const PIPE_SETTINGS = { ...ROUTE_SETTINGS, ...GRID_SETTINGS, ...DRESS_SETTINGS, ...CABLE_SETTINGS };
export type PipeSettings = ValuesOf<typeof PIPE_SETTINGS>;

const hostSchema = (side: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .min(1)
    .describe(
      `The pipe that this one ${side}s on. With "${side}" the tee is pinned near there; without, the router picks.`,
    )
    .optional();

type Ends = { path?: unknown[] } & Partial<Record<`${End}${'' | 'On' | 'At'}`, unknown>>;

const hasEnds = (pipe: Ends): unknown =>
  pipe.path
    ? pipe.path.length > 0 && !pipe.start && !pipe.end
    : (pipe.start ?? pipe.startOn ?? pipe.startAt) && (pipe.end ?? pipe.endOn ?? pipe.endAt);

export const pipeSchema = z
  .strictObject({
    name: z.string().min(1).max(200),
    preset: z.string().describe('A built-in or project preset, for the settings that the pipe leaves out.').optional(),
    ...optionalShape(PIPE_SETTINGS),
    startOn: hostSchema('start'),
    endOn: hostSchema('end'),
    ...anchorsShape,
    ...equipmentEditsShape,
    shaped: shapedRouteSchema.optional(),
    locked: z.array(vectorSchema).min(2).describe("A saved centreline in the pipe's space; stops routing.").optional(),
    autoLocked: z
      .boolean()
      .describe('It was locked only to hold a locked or baked pipe, and the editor unlocks it with that pipe.')
      .optional(),
    baked: bakedPipeSchema.optional(),
    hidden: z.boolean().describe('Hidden in the editor. It still routes, blocks and bakes.').optional(),
    frozen: z.boolean().describe('Cannot be picked in the viewport.').optional(),
  })
  .refine(hasEnds, { error: 'needs either "start" and "end", or "path"' });

/** A pipe as the project file has it: only what the user set. */
export type PipeSpec = z.infer<typeof pipeSchema>;

const PIPE_KEYS = Object.keys(pipeSchema.shape) as (keyof PipeSpec)[];

/**
 * What `pipeSchema` makes of a sound pipe, and nothing for a faulty one. The schema would also run for each of the
 * hundred keys that a pipe leaves out.
 */
export function soundPipe(data: unknown): PipeSpec | undefined {
  if (typeof data !== 'object' || data === null) return undefined;
  const entries: [string, unknown][] = [];
  for (const key of PIPE_KEYS.filter((one) => one === 'name' || one in data)) {
    const result = pipeSchema.shape[key].safeParse((data as PipeSpec)[key]);
    if (!result.success) return undefined;
    entries.push([key, result.data]);
  }
  const pipe = Object.fromEntries(entries) as PipeSpec;
  return hasEnds(pipe) && Object.keys(data).every((key) => Object.hasOwn(pipe, key)) ? pipe : undefined;
}

/** A pipe with a value for every setting. */
export type Pipe = PipeSettings &
  Omit<PipeSpec, keyof PipeSettings> & {
    /** Whether the user left these alone, so that routing and dressing may choose them. */
    adaptive: { gridSize: boolean; searchMargin: boolean; supportReach: boolean; start: boolean; end: boolean };
    /** For a run that is made of a kit: the metres across its flanges, and those that its elbows and tees reach. */
    kitRoom?: { width: number; bendRadius: number; teeReach: number };
  };

const DEFAULTS = defaultsOf(PIPE_SETTINGS);

/**
 * Every pipe is a copy of this one, with the same keys. V8 would otherwise give the first pipe with a via or a host a
 * class of its own, and throw away all the code that reads pipes. Its fields held other values first, for the same reason.
 */
const BLANK_PIPE = Object.fromEntries([...PIPE_KEYS, 'adaptive', 'kitRoom'].map((key) => [key, 0])) as unknown as Pipe;
for (const key of Object.keys(BLANK_PIPE)) Reflect.set(BLANK_PIPE, key, undefined);

export function findPreset(name: string, projectPresets: Record<string, Preset> = {}): Preset | undefined {
  return [projectPresets, BUILT_IN_PRESETS].find((presets) => Object.hasOwn(presets, name))?.[name];
}

/** Fills in what a pipe leaves out: from its preset, then its style, then the defaults. */
export function resolvePipe(spec: PipeSpec, projectPresets?: Record<string, Preset>): Pipe {
  const own = Object.fromEntries(Object.entries(spec).filter(([, value]) => value !== undefined)) as PipeSpec;
  const given = { ...(spec.preset === undefined ? {} : findPreset(spec.preset, projectPresets)), ...own };
  const adaptive = {
    gridSize: given.gridSize === undefined,
    searchMargin: given.searchMargin === undefined,
    supportReach: given.supportReach === undefined,
    start: given.startOn !== undefined && !given.start,
    end: given.endOn !== undefined && !given.end,
  };
  return { ...BLANK_PIPE, ...DEFAULTS, ...STYLE_TABLE[given.style ?? DEFAULTS.style].defaults, ...given, adaptive };
}

/** From the pipe's own space to the world. */
export const pipeToWorld = ({ position, rotation }: Pick<PipeSpec, 'position' | 'rotation'>): Matrix =>
  placement(position ?? DEFAULTS.position, rotation);
