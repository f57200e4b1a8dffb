import * as z from 'zod';
import { checkOptions } from './check-options.js';
import {
  choiceSetting,
  defaultsOf,
  lengthSetting,
  numberSetting,
  optionalShape,
  toggleSetting,
  wordsSetting,
  type Setting,
  type ValuesOf,
} from './setting.js';
import { DEFAULT_TIER, TIERS, TIER_ERRORS } from './tiers.js';

export const ENGINES = ['none', 'godot', 'unity', 'unreal'] as const;
export type Engine = (typeof ENGINES)[number];

export type { Tier } from './tiers.js';

const MIN_CHUNK = 1;

function chunkSetting(): Setting<number> {
  const help = 'Cuts the mesh into cubes of this size, so that an engine can cull them. 0 for one mesh.';
  const setting = lengthSetting(help, { default: 0, min: 0, max: 10_000, step: 1 });
  const isUsable = (metres: number): boolean => metres === 0 || metres >= MIN_CHUNK;
  return { ...setting, schema: setting.schema.refine(isUsable, `must be 0 or at least ${MIN_CHUNK} m`) };
}

/** Every option of a bake. The command's flags, the editor's dialog and the manual come from here. */
export const BAKE_SETTINGS = {
  engine: choiceSetting(
    'Sets the names and options that an engine expects, and writes its import script.',
    ENGINES,
    'none',
  ),
  format: choiceSetting('One GLB file, or an OBJ with its MTL and textures beside it.', ['glb', 'obj'], 'glb'),
  detail: choiceSetting(
    'Low keeps outlines alone, medium suits most games, and high models every bolt.',
    TIERS,
    DEFAULT_TIER,
  ),
  maxError: numberSetting('How far a straight edge may cut across a curve. Its default follows the detail.', {
    default: TIER_ERRORS.medium,
    min: 0.05,
    max: 50,
    step: 0.25,
    unit: 'mm',
  }),
  maxTriangles: numberSetting(
    'The most triangles that the pipes may have. What is least seen goes first. 0 for no limit.',
    {
      default: 0,
      min: 0,
      max: 100_000_000,
      step: 1000,
      whole: true,
    },
  ),
  lods: toggleSetting('Writes three levels of detail, each with at most half the triangles of the one before.', false),
  chunk: chunkSetting(),
  instances: toggleSetting('Keeps repeated items as nodes that share a mesh. GLB only.', false),
  placements: toggleSetting(
    "Also writes a JSON file of every item's name, transform and pipe, for your own prefabs.",
    false,
  ),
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
  textures: toggleSetting('Paints textures. Without them, each finish is a material of one plain colour.', true),
  textureSize: numberSetting('The longest side that a texture may have. Each halving halves the texels a metre.', {
    default: 4096,
    min: 512,
    max: 8192,
    step: 512,
    unit: 'texels',
    whole: true,
  }),
  materialSlots: toggleSetting("Writes a few named materials with UVs in metres, for a game's own tiling ones.", false),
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

/** None of the three makes lightmap UVs or colliders when it imports a GLB with its default settings. */
const FOR_AN_ENGINE: Partial<BakeOptions> = { colliders: 'hulls', lightmapUvs: true };

/** Checks options and fills in those that are left out. A triangle budget starts from full detail. */
export function resolveBakeOptions(given: Partial<BakeOptions> = {}): BakeOptions {
  checkOptions(bakeOptionsSchema, given, "The bake's options are not valid");
  const own = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const { engine = 'none', detail = given.maxTriangles ? 'high' : BAKE_SETTINGS.detail.default } = given;
  const implied = { detail, maxError: TIER_ERRORS[detail], ...(engine !== 'none' && FOR_AN_ENGINE) };
  return { ...defaultsOf(BAKE_SETTINGS), ...implied, ...own };
}
