import { computed, type Signal } from '@preact/signals';
import { current } from 'immer';
import type { Vec3 } from '../../math/vec3.js';
import { resolveBakeOptions, type BakeOptions } from '../../project/bake-settings.js';
import { InputError } from '../../project/input-error.js';
import { LEVEL_SETTINGS } from '../../project/level-entry.js';
import { resolvePipe, type PipeSpec } from '../../project/pipe.js';
import { defaultsOf } from '../../project/setting.js';
import type { EditorState } from '../state.js';
import { clearVias } from './pipe-edits.js';
import { keepRoute } from './keep-route.js';
import { checkBundled } from './bundle-edits.js';
import { valueForMesh } from './level-edits.js';
import { inWords } from './names.js';
import { selectedSpecs } from './route-actions.js';
import { pipesNamed, setMeshOverrides } from './selection-edits.js';
import { selectedLevels, selectedMeshes, selectedPipes } from './selection.js';
import { updateInWorld, worldValue } from './world-values.js';

/** The items whose settings a form shows. A component that calls its getters renders again when they change. */
export interface SettingSource {
  /** The value in force for each thing. */
  values(key: string): unknown[];
  /** Whether any of them has a value of its own, which a reset would take away. */
  isChanged(key: string): boolean;
  /** Replaces each item's value with `update(value)`, as one undo step. If `update` throws, none changes. */
  change(key: string, update: (old: unknown) => unknown): void;
  reset(key: string): void;
}

type Values = Record<string, unknown>;

export const changeLabel = (key: string): string => `Change ${inWords(key).toLowerCase()}`;
export const resetLabel = (key: string): string => `Reset ${inWords(key).toLowerCase()}`;

/** A pipe cannot do without these, so they have no reset. */
const GEOMETRY = new Set(['start', 'end', 'path']);

function checkPath({ path, closed }: PipeSpec): void {
  if (path && path.length < (closed ? 3 : 2)) throw new InputError('A path needs two points, and a ring three.');
}

export function pipeSource(state: EditorState): SettingSource {
  const resolved = computed(() =>
    selectedSpecs(state).map((spec) => resolvePipe(spec, state.project.value.presets) as Values),
  );
  const edit = (label: string, change: (pipe: PipeSpec & Values, index: number) => void): void =>
    state.history.edit(label, (project) => pipesNamed(project, selectedPipes(state.selection.value)).forEach(change));
  return {
    values: (key) => resolved.value.map((pipe) => worldValue(pipe, key, pipe[key])),
    isChanged: (key) => !GEOMETRY.has(key) && selectedSpecs(state).some((spec: Values) => spec[key] !== undefined),
    change: (key, update) => {
      const before = resolved.value;
      edit(changeLabel(key), (pipe, index) => {
        pipe[key] = updateInWorld(before[index], key, before[index][key], update);
        if (pipe.via?.length === 0) clearVias(pipe);
        else if (key === 'via' && pipe.via!.length > (before[index].via as Vec3[]).length)
          keepRoute(state.project.value, pipe, state.built.value);
        checkPath(pipe);
        if (key === 'bundle') checkBundled(pipe);
      });
    },
    reset: (key) => edit(resetLabel(key), (pipe) => (key === 'via' ? clearVias(pipe) : delete pipe[key])),
  };
}

const LEVEL_DEFAULTS: Values = defaultsOf(LEVEL_SETTINGS);

export function levelSource({ project, selection, history }: EditorState): SettingSource {
  const indices = computed(() => [...selectedLevels(project.value, selection.value)]);
  const levels = (): Values[] => indices.value.flatMap((index) => project.value.levels[index] ?? []);
  const edit = (label: string, change: (level: Values) => void): void =>
    history.edit(label, (draft) => indices.value.forEach((index) => change(draft.levels[index])));
  return {
    values: (key) => levels().map((level) => level[key] ?? LEVEL_DEFAULTS[key]),
    isChanged: (key) => key in LEVEL_DEFAULTS && levels().some((level) => level[key] !== undefined),
    change: (key, update) =>
      edit(changeLabel(key), (level) => (level[key] = update(current(level)[key] ?? LEVEL_DEFAULTS[key]))),
    reset: (key) => edit(resetLabel(key), (level) => delete level[key]),
  };
}

const UNMOVED: Vec3 = [0, 0, 0];

/** How far the selected meshes are moved and turned from where their file has them. */
export function meshMoveSource({ project, selection, history }: EditorState): SettingSource {
  const meshes = computed(() => selectedMeshes(project.value, selection.value));
  const moveOf = (level: number, mesh: string): Values => valueForMesh(project.value.levels[level].moved, mesh) ?? {};
  const moves = (): Values[] => [...meshes.value].flatMap(([level, names]) => names.map((name) => moveOf(level, name)));
  const edit = (label: string, key: string, valueOf: (old: unknown) => unknown): void =>
    history.edit(label, (draft) =>
      setMeshOverrides(draft, meshes.value, 'moved', (level, mesh) => {
        const { [key]: old = UNMOVED, ...move } = moveOf(level, mesh);
        const value = valueOf(old);
        if (value !== undefined) move[key] = value;
        return Object.keys(move).length > 0 ? move : undefined;
      }),
    );
  return {
    values: (key) => moves().map((move) => move[key] ?? UNMOVED),
    isChanged: (key) => moves().some((move) => move[key] !== undefined),
    change: (key, update) => edit(changeLabel(key), key, update),
    reset: (key) => edit(resetLabel(key), key, () => undefined),
  };
}

export const bakeSource = (chosen: Signal<Partial<BakeOptions>>): SettingSource =>
  optionsSource(chosen, resolveBakeOptions);

/** The options of a job, which are no part of the project. `resolve` fills in their defaults. */
export function optionsSource<Options extends object>(
  chosen: Signal<Options>,
  resolve: (chosen: Options) => object,
): SettingSource {
  const valueOf = (key: string): unknown => (resolve(chosen.value) as Values)[key];
  return {
    values: (key) => [valueOf(key)],
    isChanged: (key) => (chosen.value as Values)[key] !== undefined,
    change: (key, update) => (chosen.value = { ...chosen.value, [key]: update(valueOf(key)) }),
    reset: (key) => (chosen.value = { ...chosen.value, [key]: undefined }),
  };
}
