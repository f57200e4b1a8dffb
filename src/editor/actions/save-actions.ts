import { assetFilesOf } from '../../kit/read-asset.js';
import { gatherProject, memorySource } from '../../level/project-archive.js';
import { InputError } from '../../project/input-error.js';
import { formatProject, validateProject } from '../../project/parse-project.js';
import { ARCHIVE_EXTENSION, isArchivePath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import type { ServeClient } from '../serve-client.js';
import { download, formatNamedBy, type ProjectFormat } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { pathBeside, pathsOf } from '../storage/level-library.js';
import type { SaveTarget } from '../storage/session-store.js';
import { confirm } from './confirm.js';
import type { Editor } from './editor.js';
import { withExtension } from './names.js';
import { runTask } from './tasks.js';

interface SavePickerOptions {
  suggestedName: string;
  types: { description: string; accept: Record<string, string[]> }[];
}

declare global {
  interface Window {
    /** Only in browsers that let a page write to a file. */
    showSaveFilePicker?: (options: SavePickerOptions) => Promise<FileSystemFileHandle>;
  }
}

const FILE_TYPES: Record<ProjectFormat, SavePickerOptions['types'][number]> = {
  json: { description: 'Pipewright project', accept: { 'application/json': ['.json'] } },
  pipewright: {
    description: 'Pipewright project with levels',
    accept: { 'application/x-pipewright': ['.pipewright'] },
  },
};

/** The open project at one moment, encoded for a file of this name. */
interface Snapshot {
  name: string;
  project: Project;
  opened: number;
  content: Uint8Array | string;
}

async function snapshot({ state, workspace, panels }: Editor, name: string): Promise<Snapshot> {
  const [project, opened] = [state.project.value, workspace.opened];
  // Edits can take a project past a limit, and a file that would not open again must not replace one that does.
  validateProject(project, name);
  if (!isArchivePath(name)) return { name, project, opened, content: formatProject(project) };
  const levels = [...workspace.library.inUse.value];
  const files = new Map(levels.flatMap(([file, { content }]) => [...pathsOf(file, content)]));
  const needs = levels.map(([file, { model }]) => {
    return [file, { sideFiles: model.sideFiles.map((path) => pathBeside(file, path)) }] as const;
  });
  const archive = await gatherProject(project, new Map(needs), memorySource(files));
  const content = await runTask(panels, `Packing ${name}`, ({ signal }) =>
    new FilesWorker(signal).call((api) => api.writeProjectArchive(archive)),
  );
  return { name, project, opened, content };
}

/** The browser writes to a spare file and swaps it in on closing, so a failed save leaves the old one. */
async function writeFile(handle: FileSystemFileHandle, content: Snapshot['content']): Promise<SaveTarget> {
  try {
    const stream = await handle.createWritable();
    await stream.write(content as FileSystemWriteChunkType);
    await stream.close();
  } catch (error) {
    const { name, message } = error as Error;
    throw new InputError(
      `${handle.name} was not saved: ${name === 'QuotaExceededError' ? 'the disk is full.' : message}`,
    );
  }
  return { kind: 'file', handle, modified: (await handle.getFile()).lastModified };
}

/** Writes to a file or, with no handle, downloads. From then on that is the project's file, unless one is served. */
async function saveTo(
  editor: Editor,
  { name, project, opened, content }: Snapshot,
  handle?: FileSystemFileHandle,
): Promise<void> {
  const { state, workspace } = editor;
  const needsLevels = name !== workspace.name.value && !isArchivePath(name) && assetFilesOf(project).length > 0;
  if (!handle) download(name, content);
  const target: SaveTarget = handle ? await writeFile(handle, content) : { kind: 'copy' };
  if (opened === workspace.opened && !workspace.server) workspace.markSaved(project, name, target);
  const advice = [
    needsLevels && 'Keep its level files beside it, or use Save with levels.',
    handle && handle.name !== name && `Rename it to ${name} to use it on the command line.`,
  ];
  state.notify([`Saved ${handle?.name ?? name}.`, ...advice].filter(Boolean).join(' '));
}

/** A browser shows its picker only just after a click, so a slow packing needs another click. */
async function pickTarget({ panels }: Editor, options: SavePickerOptions): Promise<FileSystemFileHandle | undefined> {
  try {
    return await window.showSaveFilePicker!(options);
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    const text = `${options.suggestedName} is packed. Choose where to keep it.`;
    const question = { title: 'Ready to save', text, verb: 'Choose a place…', isSafe: true };
    return (await confirm(panels, question)) ? window.showSaveFilePicker!(options) : undefined;
  }
}

/** The picker empties the file that is chosen, so the content is made first and something is always written. */
async function saveToNewFile(editor: Editor, format: ProjectFormat): Promise<void> {
  const ready = await snapshot(editor, `${editor.workspace.stem}.${format}`);
  if (!window.showSaveFilePicker) return saveTo(editor, ready);
  const handle = await pickTarget(editor, { suggestedName: ready.name, types: [FILE_TYPES[format]] });
  if (!handle) return;
  if ((formatNamedBy(handle.name) ?? format) === format)
    return saveTo(editor, { ...ready, name: withExtension(handle.name, format) }, handle);
  const asNamed = await snapshot(editor, handle.name).catch(async (error: unknown) => {
    await writeFile(handle, ready.content);
    throw error;
  });
  await saveTo(editor, asNamed, handle);
}

export const saveAs = (editor: Editor): Promise<void> => saveToNewFile(editor, 'json');

export const saveWithLevels = (editor: Editor): Promise<void> => saveToNewFile(editor, ARCHIVE_EXTENSION);

const mayOverwrite = ({ panels, workspace }: Editor): Promise<boolean> =>
  confirm(panels, {
    title: 'The file has changed',
    text: `${workspace.name.value} has changes on disk that are not in the editor. Saving erases them.`,
    verb: 'Overwrite',
  });

async function saveServed(editor: Editor, server: ServeClient): Promise<void> {
  const { state, workspace } = editor;
  const [project, name, target] = [state.project.value, workspace.name.value, workspace.target.value];
  if (target?.kind !== 'served') return;
  const [text, opened] = [formatProject(project), workspace.opened];
  let revision = await server.saveProject(text, target.revision);
  while (revision === undefined) {
    const onDisk = await server.loadProject();
    if (!(await mayOverwrite(editor))) return;
    revision = await server.saveProject(text, onDisk.revision);
  }
  if (opened === workspace.opened) workspace.markSaved(project, name, server.targetAt(revision));
  state.notify(`Saved ${name}.`);
}

async function saveInPlace(editor: Editor): Promise<void> {
  const { server, name, target } = editor.workspace;
  if (server) return saveServed(editor, server);
  if (target.value?.kind !== 'file') return isArchivePath(name.value) ? saveWithLevels(editor) : saveAs(editor);
  const { handle, modified } = target.value;
  // A file that cannot be read has gone, or needs permission again, which writing asks for.
  const onDisk = await handle.getFile().catch(() => undefined);
  if (onDisk && onDisk.lastModified !== modified && !(await mayOverwrite(editor))) return;
  await saveTo(editor, await snapshot(editor, name.value), handle);
}

/** Saves to the project's own file, and asks for one if it has none. Saves take turns. */
export function save(editor: Editor): Promise<void> {
  const saved = editor.workspace.saving.then(() => saveInPlace(editor));
  editor.workspace.saving = Promise.allSettled([saved]);
  return saved;
}
