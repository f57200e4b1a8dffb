import type { Engine } from '../../project/bake-settings.js';
import type { EngineRules } from './engine-rules.js';
import { godot } from './godot.js';
import { unity } from './unity.js';
import { unreal } from './unreal.js';

const none: EngineRules = { joinsColliders: false, importFiles: () => ({}) };

export const ENGINE_RULES: Record<Engine, EngineRules> = { none, godot, unity, unreal };
