import { signal } from '@preact/signals';
import { PanelState, type Editor } from '../../src/editor/actions/editor.js';
import { EditorState } from '../../src/editor/state.js';
import { LevelLibrary, type LoadedLevel } from '../../src/editor/storage/level-library.js';
import { readLevelFile } from '../../src/level/read-level-file.js';
import { summarize } from '../../src/level/summarize.js';
import type { Project } from '../../src/project/project.js';
import { objOf } from './obj-level.js';

export async function loadedLevel(meshes: string[]): Promise<LoadedLevel> {
  const bytes = new TextEncoder().encode(objOf(meshes));
  const model = await readLevelFile('level.obj', () => bytes);
  return { model, summary: summarize(model.meshes), content: { bytes, sideFiles: new Map() } };
}

export const sampleProject = (): Project => ({
  version: 1,
  levels: [{ file: 'hall.obj' }, { name: 'Crate', box: [1, 1, 1], position: [3, 0.5, 0] }],
  pipes: [
    { name: 'steam', preset: 'steam-line', start: [0, 1, 0], end: [6, 1, 0], via: [[2, 2, 0], [4, 2, 0]] }, // prettier-ignore
    { name: 'ring', path: [[0, 3, 0], [2, 3, 0], [2, 3, 2]], closed: true, diameter: 0.2 }, // prettier-ignore
  ],
});

/** The editor with no page: its real state and levels, and a viewport that does nothing. */
export async function headlessEditor(project = sampleProject()): Promise<Editor> {
  const state = new EditorState();
  const library = new LevelLibrary(state);
  library.add(new Map([['hall.obj', await loadedLevel(['floor', 'wall', 'constructor'])]]));
  state.history.reset(project, []);
  const viewport = { cancelTool: () => false, frameAll: () => undefined };
  const workspace = { library, name: signal('sample') };
  const worker = { settled: () => Promise.resolve() };
  return { state, panels: new PanelState(state), workspace, viewport, worker } as unknown as Editor;
}
