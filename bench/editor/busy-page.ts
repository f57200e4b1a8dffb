import type { Page } from 'playwright-core';
import type { PipeSpec } from '../../src/project/pipe.js';
import type { Editor } from '../../test/browser/support/editor.js';

declare global {
  interface Window {
    gpuObjects: Set<unknown>;
  }
}

export const PIPES: PipeSpec[] = [
  { name: 'main', preset: 'fire-water', start: [2, 0, 6], startDir: '+y', end: [7, 3, 0], endDir: '+z' },
  { name: 'branch', preset: 'fire-water', startOn: 'main', end: [6.5, 0, 6.5], endDir: '+y' },
];

const PRESETS = ['steam-line', 'plumbing', 'rusty-old', 'cable-tray'];
/** Edits repeat in kind after this many, so that runs of whole rounds end in like scenes. */
export const ROUND = 20;

/** The pipes after some edits: an end moves, and a third pipe comes and goes under ever new names, labels and looks. */
export function pipesAfter(edits: number): PipeSpec[] {
  const phase = edits % ROUND;
  const preset = PRESETS[Math.floor(phase / 2) % PRESETS.length];
  const extra: PipeSpec = { name: `extra ${edits}`, preset, label: `LINE ${edits}`, start: [9, 1, 2], end: [13, 2, 2] };
  return [{ ...PIPES[0], end: [7 - phase / 10, 3, 0] }, PIPES[1], ...(phase % 2 === 1 ? [extra] : [])];
}

/** From now on, `gpuObjects` holds each WebGL object that has been created and not deleted. */
export function countGpuObjects(page: Page): Promise<void> {
  return page.evaluate(() => {
    window.gpuObjects = new Set();
    const calls = WebGL2RenderingContext.prototype as unknown as Record<string, (given?: unknown) => unknown>;
    for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Framebuffer', 'Renderbuffer', 'Program']) {
      const [create, remove] = [calls[`create${kind}`], calls[`delete${kind}`]];
      calls[`create${kind}`] = function () {
        const made = create.call(this);
        window.gpuObjects.add(made);
        return made;
      };
      calls[`delete${kind}`] = function (made) {
        window.gpuObjects.delete(made);
        return remove.call(this, made);
      };
    }
  });
}

let editsMade = 0;

/** Each edit is routed and dressed before the next is made. */
export async function editOften(editor: Editor, count: number): Promise<void> {
  const edits = Array.from({ length: count }, () => pipesAfter(++editsMade));
  await editor.page.evaluate(async (text) => {
    const { state, worker } = window.pipewright;
    for (const pipes of JSON.parse(text) as PipeSpec[][]) {
      state.history.edit('Edit', (draft) => (draft.pipes = pipes));
      state.selection.value = [{ kind: 'pipe', pipe: pipes.at(-1)!.name }];
      await worker.settled();
    }
  }, JSON.stringify(edits));
  await editor.settle();
}
