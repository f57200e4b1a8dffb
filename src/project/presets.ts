import * as z from 'zod';
import presetsFile from '../../assets/presets.json';
import { CABLE_LOOK_SETTINGS } from './cable-settings.js';
import { DRESS_SETTINGS } from './dress-settings.js';
import { GRID_SETTINGS } from './route-settings.js';
import { defaultsOf, optionalShape, type ValuesOf } from './setting.js';
import { STYLE_TABLE } from './styles.js';

export const PRESET_SETTINGS = { ...DRESS_SETTINGS, ...CABLE_LOOK_SETTINGS, slope: GRID_SETTINGS.slope };
export const presetSchema = z.strictObject(optionalShape(PRESET_SETTINGS));

/** A named look: the settings that it gives a pipe. */
export type Preset = z.infer<typeof presetSchema>;

export const BUILT_IN_PRESETS = presetsFile as Record<string, Preset>;

/** These belong to one pipe rather than to its look, so applying a preset leaves them alone. */
const PER_PIPE_KEYS = ['seed', 'collision'];

/**
 * Gives a pipe a preset's look in place of its own, and keeps its route and hand edits.
 * A name links the pipe to that preset; a preset itself is copied onto the pipe.
 */
export function applyPreset<Spec extends Preset>(spec: Spec, preset: string | Preset): Spec {
  const isLook = (key: string): boolean => key === 'preset' || (key in PRESET_SETTINGS && !PER_PIPE_KEYS.includes(key));
  const kept = Object.fromEntries(Object.entries(spec).filter(([key]) => !isLook(key))) as Spec;
  return { ...kept, ...(typeof preset === 'string' ? { preset } : structuredClone(preset)) };
}

/** The look of a resolved pipe, as a preset: its style, and each setting that differs from that style's default. */
export function presetFrom(pipe: ValuesOf<typeof PRESET_SETTINGS>): Preset {
  const usual = { ...defaultsOf(PRESET_SETTINGS), ...STYLE_TABLE[pipe.style].defaults };
  const keys = Object.keys(PRESET_SETTINGS) as (keyof Preset)[];
  const own = keys.filter(
    (key) => !PER_PIPE_KEYS.includes(key) && JSON.stringify(pipe[key]) !== JSON.stringify(usual[key]),
  );
  return structuredClone({ style: pipe.style, ...Object.fromEntries(own.map((key) => [key, pipe[key]])) });
}
