import { computed } from '@preact/signals';
import type { Room } from '../../generate/plan.js';
import { generatedModel } from '../../level/generated-model.js';
import { levelToWorld } from '../../level/place-levels.js';
import { transformBounds } from '../../math/bounds.js';
import { conflictIn, withDefaults, type GenerateSpec } from '../../project/generate-settings.js';
import { InputError } from '../../project/input-error.js';
import type { LevelEntry } from '../../project/level-entry.js';
import type { EditorState } from '../state.js';
import type { Editor } from './editor.js';
import { clearRoomPipes, refillRoom } from './fill-actions.js';
import { levelNames } from './level-edits.js';
import { inWords, uniqueName } from './names.js';
import { selectedLevels } from './selection.js';
import { changeLabel, resetLabel, type SettingSource } from './setting-sources.js';
import { boundsOfMeshes } from './view-actions.js';

type Values = Record<string, unknown>;

/** Metres between a new level and what is there already. */
const GAP = 4;

/** Adds a generated level with a seed that the project has not used, beside its other levels. */
export function addGeneratedLevel({ state, viewport }: Editor): void {
  const meshes = state.levelMeshes.value;
  const seeds = new Set(state.project.value.levels.map(({ generate }) => generate && withDefaults(generate).seed));
  let seed = 1;
  while (seeds.has(seed)) seed++;
  const level = state.project.value.levels.length;
  state.history.edit('Generate level', (project) => {
    const entry: LevelEntry = { name: uniqueName('Generated level', levelNames(project)), generate: { seed } };
    if (meshes.length > 0) entry.position = [Math.ceil(boundsOfMeshes(meshes).max[0]) + GAP, 0, 0];
    project.levels.push(entry);
  });
  state.selection.value = [{ kind: 'level', level }];
  viewport.lookDownOn(boundsOfMeshes(state.levelMeshes.value.filter((mesh) => mesh.level === level)));
}

/** The settings of the selected generated levels. A change that could not be met is refused. */
export function generateSource({ project, selection, history }: EditorState): SettingSource {
  const indices = computed(() => [...selectedLevels(project.value, selection.value)]);
  const specs = (): GenerateSpec[] => indices.value.flatMap((index) => project.value.levels[index]?.generate ?? []);
  const valueOf = (spec: GenerateSpec, key: string): unknown => (withDefaults(spec) as Values)[key];
  const edit = (label: string, change: (spec: GenerateSpec & Values) => void): void =>
    history.edit(label, (draft) => {
      for (const spec of indices.value.flatMap((index) => draft.levels[index].generate ?? [])) {
        change(spec);
        const conflict = conflictIn(spec);
        if (conflict) throw new InputError(`${conflict.charAt(0).toUpperCase()}${conflict.slice(1)}.`);
      }
    });
  return {
    values: (key) => specs().map((spec) => valueOf(spec, key)),
    isChanged: (key) => specs().some((spec: Values) => spec[key] !== undefined),
    change: (key, update) => edit(changeLabel(key), (spec) => (spec[key] = update(valueOf(spec, key)))),
    reset: (key) => edit(resetLabel(key), (spec) => delete spec[key]),
  };
}

export const roomsOf = ({ generate }: LevelEntry = {}): Room[] => (generate ? generatedModel(generate).plan.rooms : []);

export const roomLabel = (room: Room): string => `${room.number}. ${inWords(room.function)}`;

export const isInRoom = (meshName: string, room: Room): boolean => meshName.startsWith(`Room ${room.number} `);

/**
 * Gives one room a new function, new furniture and, if it was filled, new pipes. Pieces of it that were moved by hand
 * are gone, so their moves go too.
 */
export async function rerollRoom(editor: Editor, level: number, room: Room): Promise<void> {
  const { project, history } = editor.state;
  const { meshes } = generatedModel(project.value.levels[level].generate!);
  const pieces = meshes.filter(({ name, generated }) => isInRoom(name, room) && generated!.piece);
  history.edit(`Re-roll room ${room.number}`, (draft) => {
    clearRoomPipes(draft, level, room.number);
    const { generate, moved } = draft.levels[level];
    generate!.rerolls = { ...generate!.rerolls, [room.number]: (generate!.rerolls?.[room.number] ?? 0) + 1 };
    for (const { name } of pieces) delete moved?.[name];
  });
  await refillRoom(editor, level, room.number);
}

export function showRoom({ state, viewport }: Editor, level: number, room: Room): void {
  viewport.lookDownOn(transformBounds(levelToWorld(state.project.value.levels[level]), room.bounds));
}
