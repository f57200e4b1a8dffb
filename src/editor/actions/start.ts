import { attempt } from './action.js';
import type { Editor } from './editor.js';
import { keepLastView } from './last-view.js';
import { openDemo, openEmpty, openPlantDemo, openSession } from './open-actions.js';
import { followDisk, openServed } from './served-project.js';

async function resume(editor: Editor, openFirst: (editor: Editor) => Promise<unknown>): Promise<unknown> {
  const { autosave, serve } = editor.workspace;
  // Where storage is off, the first autosave says so.
  const all = await autosave.store.list().catch(() => []);
  const sessions = [...all.filter(({ id }) => id === autosave.sessionId), ...all];
  if (serve) return openServed(editor, serve, sessions);
  return sessions.length > 0 ? openSession(editor, sessions[0]) : openFirst(editor);
}

/**
 * Opens the page's first project: the one that is served, else this tab's last, else any tab's last, else the demo.
 * `?demo` or `?empty` in the address asks for that instead, this once. With `?light`, the demo is the four blocks.
 */
export function start(editor: Editor): void {
  const returnToLastView = keepLastView(editor);
  const query = new URLSearchParams(location.search);
  if (query.has('demo') || query.has('empty')) {
    history.replaceState(null, '', location.pathname);
    editor.panels.guideOpen.value = false;
    return void (query.has('demo') ? openDemo : openEmpty)(editor);
  }
  const openFirst = query.has('light') ? openDemo : openPlantDemo;
  const opened = attempt(editor, () => resume(editor, openFirst).then(returnToLastView)).then(
    () => editor.state.opening.value && openEmpty(editor),
  );
  if (editor.workspace.serve) followDisk(editor, editor.workspace.serve, opened);
}
