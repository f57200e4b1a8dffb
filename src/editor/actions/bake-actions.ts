import type { BakeOptions } from '../../project/bake-settings.js';
import { download } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { confirm } from './confirm.js';
import type { Editor } from './editor.js';
import { formatBytes } from './format.js';
import { counted } from '../../project/counted.js';
import { runTask } from './tasks.js';

function mayBakeWithoutLevel({ panels, workspace: { library } }: Editor): Promise<boolean> | boolean {
  if (library.missing.value.length + library.faults.value.length === 0) return true;
  const text = 'A level is not loaded, so the pipes are routed as if it were not there. See Problems.';
  return confirm(panels, { title: 'Bake without the whole level?', text, verb: 'Bake anyway' });
}

/** Bakes in a worker and downloads the result: one file as it is, several as a zip. */
export async function bakeToFile(editor: Editor, options: Partial<BakeOptions>): Promise<void> {
  const { state, panels, workspace, worker } = editor;
  if (!(await mayBakeWithoutLevel(editor))) return;
  // A project named after its level must not bake over that level's file.
  const name = `${workspace.stem}-pipes`;
  const { file, pipes, triangles, notes } = await runTask(panels, 'Baking', async ({ signal, report }) => {
    const result = await worker.bake(
      { name, options },
      { signal, onProgress: ({ stage, fraction }) => report(`Baking: ${stage.toLowerCase()}`, fraction) },
    );
    if (result.files.length === 1) return { ...result, file: result.files[0] };
    const files = new Map(result.files.map((baked) => [baked.name, baked.bytes]));
    const bytes = await new FilesWorker(signal).call((api) => api.packFiles(files));
    return { ...result, file: { name: `${name}.zip`, bytes } };
  });
  download(file.name, file.bytes);
  panels.hasBaked.value = true;
  const figures = `${counted(triangles, 'triangle')}, ${formatBytes(file.bytes.length)}`;
  state.notify([`Baked ${counted(pipes, 'pipe')} to ${file.name}: ${figures}.`, ...notes].join(' '));
}
