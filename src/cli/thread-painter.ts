import { Worker } from 'node:worker_threads';
import type { MapLayout, SheetFiles, SheetPainter } from '../bake/textures.js';
import type { Sheet } from '../look/sheet-layout.js';

export interface PaintOrder {
  layouts: Sheet[];
  maps: MapLayout;
}

/**
 * Paints the sheets of one bake on another thread, which then ends and frees its memory. Start it early: it makes its
 * patterns while the project loads, and paints while the meshes are made.
 */
export function startThreadPainter(): SheetPainter {
  const script = new URL('./paint-thread.js', import.meta.url);
  const worker = new Worker(script);
  const painted = new Promise<SheetFiles[] | undefined>((resolve) => {
    // A thread that fails only leaves the painting to the main one.
    worker.once('message', resolve).on('error', () => resolve(undefined));
  });
  worker.unref();
  let isUsed = false;
  return (sheets, maps) => {
    if (isUsed) return Promise.resolve(undefined);
    isUsed = true;
    worker.ref();
    worker.postMessage({ layouts: sheets.map(({ layout }) => layout), maps } satisfies PaintOrder);
    return painted;
  };
}
