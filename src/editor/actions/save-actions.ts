import { gatherProject, memorySource } from '../../level/project-archive.js';
import { formatProject, validateProject } from '../../project/parse-project.js';
import { ARCHIVE_EXTENSION, isArchivePath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import type { ServeClient } from '../serve-client.js';
import { download } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { pathBeside, pathsOf } from '../storage/level-library.js';
import type { SaveTarget } from '../storage/session-store.js';
import { confirm } from './confirm.js';
import type { Editor } from './editor.js';
import { runTask } from './tasks.js';

declare global {
  interface Window {
    /** Only in browsers that let a page write to a file. */
    showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
  }
}

async function contentOf({ workspace, panels }: Editor, project: Project, name: string): Promise<Uint8Array | string> {
  // Edits can take a project past a limit, and a file that would not open again must not replace one that does.
  validateProject(project, name);
  if (!isArchivePath(name)) return formatProject(project);
  const levels = [...workspace.library.inUse.value];
  const files = new Map(levels.flatMap(([file, { content }]) => [...pathsOf(file, content)]));
  const needs = levels.map(([file, { model }]) => {
    return [file, { sideFiles: model.sideFiles.map((path) => pathBeside(file, path)) }] as const;
  });
  const archive = await gatherProject(project, new Map(needs), memorySource(files));
  return runTask(panels, `Packing ${name}`, ({ signal }) =>
    new FilesWorker(signal).call((api) => api.writeProjectArchive(archive)),
  );
}

/** The browser writes to a spare file and swaps it in on closing, so a failed save leaves the old one. */
async function writeFile(handle: FileSystemFileHandle, content: Uint8Array | string): Promise<SaveTarget> {
  const stream = await handle.createWritable();
  await stream.write(content as FileSystemWriteChunkType);
  await stream.close();
  return { kind: 'file', handle, modified: (await handle.getFile()).lastModified };
}

/** Writes to a file or, with no handle, downloads. From then on that is the project's file, unless one is served. */
async function saveTo(editor: Editor, name: string, handle?: FileSystemFileHandle): Promise<void> {
  const { state, workspace } = editor;
  const [project, opened, isNewFile] = [state.project.value, workspace.opened, name !== workspace.name.value];
  const hasLevelsOutside = !isArchivePath(name) && project.levels.some(({ file }) => file);
  const content = await contentOf(editor, project, name);
  if (!handle) download(name, content);
  const target: SaveTarget = handle ? await writeFile(handle, content) : { kind: 'copy' };
  if (opened === workspace.opened && !workspace.server) workspace.markSaved(project, name, target);
  const advice = isNewFile && hasLevelsOutside ? ' Keep its level files beside it, or use Save with levels.' : '';
  state.notify(`Saved ${name}.${advice}`);
}

async function saveToNewFile(editor: Editor, extension: string): Promise<void> {
  const suggestedName = `${editor.workspace.stem}.${extension}`;
  const handle = await window.showSaveFilePicker?.({ suggestedName });
  await saveTo(editor, handle?.name ?? suggestedName, handle);
}

export const saveAs = (editor: Editor): Promise<void> => saveToNewFile(editor, 'json');

export const saveWithLevels = (editor: Editor): Promise<void> => saveToNewFile(editor, ARCHIVE_EXTENSION);

const mayOverwrite = ({ panels, workspace }: Editor): Promise<boolean> =>
  confirm(panels, {
    title: 'The file has changed',
    text: `Something else has written ${workspace.name.value} since it was opened here. Saving replaces those changes.`,
    verb: 'Overwrite',
  });

async function saveServed(editor: Editor, server: ServeClient): Promise<void> {
  const { state, workspace } = editor;
  const [project, name, target] = [state.project.value, workspace.name.value, workspace.target.value];
  if (target?.kind !== 'served') return;
  const text = formatProject(project);
  let revision = await server.saveProject(text, target.revision);
  while (revision === undefined) {
    const onDisk = await server.loadProject();
    if (!(await mayOverwrite(editor))) return;
    revision = await server.saveProject(text, onDisk.revision);
  }
  if (workspace.server) workspace.markSaved(project, name, { kind: 'served', revision });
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
  await saveTo(editor, name.value, handle);
}

/** Saves to the project's own file, and asks for one if it has none. Saves take turns. */
export function save(editor: Editor): Promise<void> {
  const saved = editor.workspace.saving.then(() => saveInPlace(editor));
  editor.workspace.saving = Promise.allSettled([saved]);
  return saved;
}
