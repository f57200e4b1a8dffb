import { showCannotStart } from './cannot-start.js';
import { demoProject } from './demo/demo-project.js';
import { EditorState } from './state.js';
import { mountUi } from './ui/app.js';
import { CanvasViewport } from './viewport/canvas-viewport.js';
import { WorkerClient } from './worker/worker-client.js';

declare global {
  interface Window {
    /** The running editor, for the browser's console and for tests. */
    pipewright: { state: EditorState; viewport: CanvasViewport; worker: WorkerClient };
  }
}

try {
  const canvas = document.createElement('canvas');
  const state = new EditorState();
  const worker = new WorkerClient(state);
  const viewport = new CanvasViewport(canvas, state, worker);
  window.pipewright = { state, viewport, worker };
  mountUi(document.body, { state, canvas, viewport, worker, demo: demoProject() });
} catch (error) {
  showCannotStart(error);
  throw error;
}
