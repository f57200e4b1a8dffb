import { bakeablePipes } from '../../bake/dressed-pipe.js';
import { builtNameOf, packBuiltProject } from '../../game/built-project.js';
import { isError } from '../../problems/problem.js';
import type { BakeOptions } from '../../project/bake-settings.js';
import { isKitPath } from '../../project/kit-file.js';
import { download } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { confirm } from './confirm.js';
import type { Editor } from './editor.js';
import { formatBytes } from './format.js';
import { counted } from '../../project/counted.js';
import { problemsOf } from './problem-actions.js';
import { runTask } from './tasks.js';

const MAX_NAMED = 5;

function mayBakeWithoutLevel({ panels, workspace: { library } }: Editor): Promise<boolean> | boolean {
  if (library.missing.value.filter((file) => !isKitPath(file)).length + library.faults.value.length === 0) return true;
  const text = 'A level is not loaded, so the pipes are routed as if it were not there. See Problems.';
  return confirm(panels, { title: 'Bake without the whole level?', text, verb: 'Bake anyway' });
}

/** Offers to leave out the chosen pipes that have an error. If that leaves none, the bake itself says why. */
async function maySkipFailed(
  { state, panels }: Editor,
  { pipes = [], skipFailed }: Partial<BakeOptions>,
): Promise<boolean> {
  const chosen = pipes.length > 0 ? pipes : state.project.value.pipes.map(({ name }) => name);
  const failed = chosen.filter((name) => panels.pipesWithErrors.value.has(name));
  if (skipFailed || failed.length === 0 || failed.length === chosen.length) return true;
  const names = failed.slice(0, MAX_NAMED).map((name) => `"${name}"`);
  if (failed.length > MAX_NAMED) names.push(`${failed.length - MAX_NAMED} more`);
  return confirm(panels, {
    title: `Bake without ${counted(failed.length, 'pipe')}?`,
    text: `${new Intl.ListFormat('en').format(names)} cannot be baked. Problems says why.`,
    verb: 'Bake the rest',
  });
}

/** Bakes in a worker and downloads the result: one file as it is, several as a zip. */
export async function bakeToFile(editor: Editor, options: Partial<BakeOptions>): Promise<void> {
  const { state, panels, workspace, worker } = editor;
  if (!(await mayBakeWithoutLevel(editor))) return;
  await runTask(panels, 'Baking', ({ signal }) => worker.settled(signal));
  if (!(await maySkipFailed(editor, options))) return;
  // A project named after its level must not bake over that level's file.
  const name = `${workspace.stem}-pipes`;
  const { file, pipes, triangles, notes } = await runTask(panels, 'Baking', async ({ signal, report }) => {
    const result = await worker.bake(
      { name, options: { ...options, skipFailed: true } },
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
  const warnings = problemsOf(editor).filter((problem) => !isError(problem)).length;
  const reminder = warnings > 0 ? [`Problems lists ${counted(warnings, 'warning')}.`] : [];
  state.notify([`Baked ${counted(pipes, 'pipe')} to ${file.name}: ${figures}.`, ...notes, ...reminder].join(' '));
}

/** Downloads the project with its routes and pieces, which a game loads with no routing. */
export async function saveBuiltProject(editor: Editor): Promise<void> {
  const { state, panels, workspace, worker } = editor;
  if (!(await mayBakeWithoutLevel(editor))) return;
  await runTask(panels, 'Routing', ({ signal }) => worker.settled(signal));
  const project = state.project.value;
  const [built, problems] = [project.pipes.map(({ name }) => state.built.value.get(name)!), problemsOf(editor)];
  bakeablePipes(built, problems, { pipes: [], skipFailed: false });
  const name = builtNameOf(workspace.stem);
  download(name, `${JSON.stringify(packBuiltProject(project, built, problems))}\n`);
  state.notify(`Saved ${counted(built.length, 'pipe')} to ${name}, with their routes and pieces.`);
}
