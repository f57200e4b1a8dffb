import { batch } from '@preact/signals';
import { proxy } from 'comlink';
import type { Shape } from '../../kit/kit-mesh.js';
import type { FileSource } from '../../level/model.js';
import { memorySource } from '../../level/project-archive.js';
import { formatJson } from '../../project/format-project.js';
import { InputError } from '../../project/input-error.js';
import { isKitPath, KIT_ENDING, parseKitFile, withKitPaths, type KitFile } from '../../project/kit-file.js';
import { baseName, pathInside } from '../../project/paths.js';
import { bytesOf, pickFiles, sourceBeside, type PickedFiles } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { freePath, pathsOf } from '../storage/level-library.js';
import type { Editor, PendingKit } from './editor.js';
import { choosePreset, isBuiltInName } from './preset-actions.js';
import { runTask } from './tasks.js';

/** The words that all these files' names begin with, or else "kit". */
function nameFor(paths: string[]): string {
  const [first, ...others] = paths.map((path) =>
    baseName(path)
      .replace(/\..*/, '')
      .split(/[\s_-]+/),
  );
  const differs = first.findIndex((word, i) => others.some((words) => words[i] !== word));
  return (
    first
      .slice(0, differs < 0 ? undefined : differs)
      .join('-')
      .slice(0, 60) || 'kit'
  );
}

/** Opens the kit panel on a kit file, or on what is found in some models or textures. */
async function showKit(
  editor: Editor,
  content: KitFile | string[],
  pending: Pick<PendingKit, 'name' | 'source' | 'isNew'>,
): Promise<void> {
  const source = (): FileSource => proxy((path) => pending.source(path));
  const [file, shapes] = await runTask(editor.panels, 'Reading the kit', ({ signal }) =>
    new FilesWorker(signal).call(async (api): Promise<[KitFile, Shape[]]> => {
      const found = Array.isArray(content) ? await api.makeKit(content, source()) : content;
      return [found, await api.partShapes(found, source())];
    }),
  );
  editor.panels.dialog.value = { kind: 'kit', pending: { ...pending, file, shapes } };
}

export async function offerKit(editor: Editor, picked: PickedFiles): Promise<void> {
  if (picked.size === 0) return;
  const paths = [...picked.keys()];
  const kitPath = paths.find(isKitPath);
  if (kitPath !== undefined) {
    const file = withKitPaths(parseKitFile(await bytesOf(picked.get(kitPath)!), kitPath), pathInside);
    return showKit(editor, file, {
      name: baseName(kitPath).slice(0, -KIT_ENDING.length),
      source: sourceBeside(picked, kitPath),
      isNew: true,
    });
  }
  const top = paths[0].replace(/[^/]*$|(?<=\/).*/, '');
  const folder = paths.every((path) => path.startsWith(top)) ? top : '';
  const inside = paths.map((path) => path.slice(folder.length));
  return showKit(editor, inside, {
    name: folder.slice(0, -1) || nameFor(paths),
    source: sourceBeside(picked, `${folder}kit`),
    isNew: true,
  });
}

export const chooseKit = async (editor: Editor): Promise<void> => offerKit(editor, await pickFiles());

export function editKit(editor: Editor, name: string): Promise<void> {
  const path = editor.state.project.value.kits![name];
  const content = editor.workspace.library.loaded.value.get(path)?.content;
  if (!content) throw new InputError(`${path} is not loaded. Drop it on the editor, with its models and textures.`);
  const files = new Map([...content.sideFiles].map(([side, bytes]) => [pathInside(side), bytes]));
  return showKit(editor, withKitPaths(parseKitFile(content.bytes, path), pathInside), {
    name,
    source: memorySource(files),
    isNew: false,
  });
}

/** Gives the selected pipes, and the next one, a kit by way of a preset of its name. */
export function chooseKitPreset({ state }: Editor, kit: string): void {
  const { presets = {} } = state.project.value;
  const name = isBuiltInName(kit) || (Object.hasOwn(presets, kit) && presets[kit].kit !== kit) ? `${kit} kit` : kit;
  choosePreset(state, name, Object.hasOwn(presets, name) ? undefined : { kit });
}

/** Puts a kit in the project as one undo step. It takes the place of any kit of that name. */
export async function saveKit(editor: Editor, { name, file, source, isNew }: PendingKit): Promise<void> {
  const { state, panels, workspace } = editor;
  const fileName = name.replace(/[\\/:*?"<>|]|^\./g, '-') + KIT_ENDING;
  const bytes = new TextEncoder().encode(formatJson(file));
  const level = await runTask(panels, 'Reading the kit', ({ signal }) =>
    new FilesWorker(signal).readLevel(fileName, (path) => (path === fileName ? bytes : source(path))),
  );
  const project = state.project.value;
  const replaces = project.kits?.[name];
  const path = workspace.server
    ? await workspace.server.addLevel(fileName, pathsOf(fileName, level.content), replaces)
    : freePath({ name: fileName, level, replaces }, project, workspace.library.inUse.value);
  batch(() => {
    const swap = workspace.library.swapper(new Map([[path, level]]));
    state.history.editAndSwap(
      isNew ? 'Import kit' : 'Edit kit',
      (draft) => (draft.kits = { ...project.kits, [name]: path }),
      swap,
    );
    panels.dialog.value = undefined;
  });
  if (isNew) state.notify(`"${name}" is now among the presets.`);
  for (const warning of level.model.warnings.slice(0, 2)) state.notify(warning, 'error');
}

/** Its pipes and presets go back to the built-in parts. */
export function removeKit({ state, panels }: Editor, name: string): void {
  state.history.edit('Remove kit', (draft) => {
    for (const user of [...draft.pipes, ...Object.values(draft.presets ?? {})]) if (user.kit === name) delete user.kit;
    delete draft.kits![name];
    if (Object.keys(draft.kits!).length === 0) delete draft.kits;
  });
  panels.dialog.value = undefined;
}
