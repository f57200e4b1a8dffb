import * as z from 'zod';
import { checkOptions } from './check-options.js';
import {
  choiceSetting,
  defaultsOf,
  numberSetting,
  optionalShape,
  toggleSetting,
  wordsSetting,
  type ValuesOf,
} from './setting.js';

export const ENGINES = ['none', 'godot', 'unity', 'unreal'] as const;
export type Engine = (typeof ENGINES)[number];

/** Every option of a bake. The command's flags, the editor's dialog and the manual come from here. */
export const BAKE_SETTINGS = {
  engine: choiceSetting('Sets the names and the options that an engine expects.', ENGINES, 'none'),
  format: choiceSetting('One GLB file, or an OBJ with its MTL and textures beside it.', ['glb', 'obj'], 'glb'),
  maxError: numberSetting('How far a straight edge may cut across a curve. Less gives more triangles.', {
    default: 1,
    min: 0.05,
    max: 50,
    step: 0.25,
    unit: 'mm',
  }),
  lods: toggleSetting('Writes three levels of detail, each with four times the error of the one before.', false),
  lightmapUvs: toggleSetting('Adds a second UV set for lightmaps. GLB only.', false),
  lightmapSize: numberSetting('The smallest lightmap in which the second UV set keeps its padding.', {
    default: 1024,
    min: 64,
    max: 16_384,
    step: 64,
    unit: 'texels',
    whole: true,
  }),
  colliders: choiceSetting('Adds a few convex shapes along each solid pipe.', ['none', 'hulls', 'boxes'], 'none'),
  meshPerPipe: toggleSetting('Writes a mesh for each pipe in place of one for all.', false),
  materialSlots: toggleSetting('Gives each look a named material, so that a game can swap in its own.', false),
  includeLevel: toggleSetting("Adds the level's triangles, in plain grey.", false),
  pivot: choiceSetting(
    "Where a mesh's own origin lies: at the world's, in the middle of its bounds, under that, or at the pipe's start.",
    ['world', 'centre', 'bottom', 'start'],
    'world',
  ),
  skipFailed: toggleSetting('Leaves out the pipes that have an error, names them, and bakes the rest.', false),
  pipes: wordsSetting('The names of the pipes to bake. With none, all are baked.', []),
};

export type BakeOptions = ValuesOf<typeof BAKE_SETTINGS>;

export const bakeOptionsSchema = z.strictObject(optionalShape(BAKE_SETTINGS));

/** Godot and Unreal make their own LODs and lightmap UVs at import; Unity has no naming rule for colliders. */
const ENGINE_DEFAULTS: Record<Engine, Partial<BakeOptions>> = {
  none: {},
  godot: { colliders: 'hulls' },
  unity: { lightmapUvs: true },
  unreal: { colliders: 'hulls' },
};

/** Checks options, and fills in what is left out: from the engine, then the defaults. */
export function resolveBakeOptions(given: Partial<BakeOptions> = {}): BakeOptions {
  checkOptions(bakeOptionsSchema, given, "The bake's options are not valid");
  const own = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  return { ...defaultsOf(BAKE_SETTINGS), ...ENGINE_DEFAULTS[given.engine ?? 'none'], ...own };
}
