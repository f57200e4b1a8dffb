import * as z from 'zod';
import presetsFile from '../../assets/presets.json';
import stylesFile from '../../assets/styles.json';
import { DRESS_SETTINGS, type Style } from './dress-settings.js';
import { GRID_SETTINGS } from './route-settings.js';
import { optionalShape } from './setting.js';

export const PRESET_SETTINGS = { ...DRESS_SETTINGS, slope: GRID_SETTINGS.slope };
export const presetSchema = z.strictObject(optionalShape(PRESET_SETTINGS));

/** A named look: the settings that it gives a pipe. */
export type Preset = z.infer<typeof presetSchema>;

export const BUILT_IN_PRESETS = presetsFile as Record<string, Preset>;

/** Where a style's defaults differ from the general ones. */
export const STYLE_DEFAULTS = stylesFile as Record<Style, Preset>;
