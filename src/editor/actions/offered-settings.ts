import { effectsOn, type Effect, type SettingKey } from '../../plant/setting-effects.js';
import { ENDS } from '../../project/end-anchor.js';
import { PIPE_SETTINGS, resolvePipe, type PipeSpec } from '../../project/pipe.js';
import { hasEnds, pointRulesOf } from '../run-kinds.js';
import type { EditorState } from '../state.js';

const KEYS = Object.keys(PIPE_SETTINGS) as SettingKey[];

/** The settings that a pipe cannot be given. A tee faces away from its main, and has a place only if it is pinned. */
function refusedBy(pipe: PipeSpec): string[] {
  const joined = ENDS.filter((end) => hasEnds(pipe) && pipe[`${end}On`] !== undefined);
  return [
    ...pointRulesOf(pipe).absentSettings,
    ...joined.flatMap((end) => ['bundle', `${end}Dir`, ...(pipe[end] ? [] : [end])]),
  ];
}

/** The strongest effect that each setting has on any of some pipes. One that any of them refuses has none. */
export function settingEffects(state: EditorState, specs: readonly PipeSpec[]): Record<SettingKey, Effect> {
  const { pipes, presets, kits = {} } = state.project.value;
  const leaders = new Map(specs.some(({ bundle }) => bundle) ? pipes.toReversed().map((one) => [one.bundle, one]) : []);
  const each = specs.map((spec) => {
    const pipe = resolvePipe(spec, presets);
    const isSteered = !!spec.bundle && leaders.get(spec.bundle) !== spec;
    return effectsOn(pipe, { kit: state.kits.value.get(pipe.kit), hasKits: Object.keys(kits).length > 0, isSteered });
  });
  const refused = new Set(specs.flatMap(refusedBy));
  const strongest = (key: SettingKey): Effect =>
    (['live', 'dormant'] as const).find((effect) => !refused.has(key) && each.some((of) => of(key) === effect)) ??
    'none';
  return Object.fromEntries(KEYS.map((key) => [key, strongest(key)])) as Record<SettingKey, Effect>;
}
