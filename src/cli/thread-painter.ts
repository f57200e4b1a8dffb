import { Worker } from 'node:worker_threads';
import type { MapLayout, SheetFiles, SheetPainter } from '../bake/textures.js';
import type { Band } from '../look/bands.js';

export interface PaintOrder {
  sheets: Band[];
  maps: MapLayout;
  /** Set where the sheets are only those that the bake is likely to need. */
  isGuess: boolean;
}

/**
 * Paints the sheets of one bake on another thread, which then ends and frees its memory. Start it early: it makes its
 * patterns while the project loads, paints ahead while the pipes are routed, and does the rest while the meshes are made.
 */
export function startThreadPainter(): SheetPainter {
  const script = new URL('./paint-thread.js', import.meta.url);
  const worker = new Worker(script);
  const painted = new Promise<SheetFiles[] | undefined>((resolve) => {
    // A thread that fails only leaves the painting to the main one.
    worker.once('message', resolve).on('error', () => resolve(undefined));
    worker.once('exit', () => resolve(undefined));
  });
  worker.unref();
  const send = (order: PaintOrder): void => worker.postMessage(order);
  return {
    paintAhead: (sheets, maps) => send({ sheets, maps, isGuess: true }),
    async paint(sheets, maps) {
      worker.ref();
      send({ sheets, maps, isGuess: false });
      return (await painted) ?? (await import('../node/band-painter.js')).NODE_PAINTER.paint(sheets, maps);
    },
  };
}
