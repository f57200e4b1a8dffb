import type { MapLayout, SheetPainter } from '../bake/textures.js';
import type { Band } from '../look/bands.js';
import type { PaintWorker } from './launch/paint-worker.js';

export interface PaintOrder {
  sheets: Band[];
  maps: MapLayout;
  /** Set where the sheets are only those that the bake is likely to need. */
  isGuess: boolean;
}

/**
 * Paints the sheets of one bake on another thread, which then ends and frees its memory. It makes its masks while the
 * project loads, paints ahead while the pipes are routed, and does the rest while the meshes are made.
 */
export function threadPainter({ worker, painted }: PaintWorker): SheetPainter {
  const send = (order: PaintOrder): void => worker.postMessage(order);
  return {
    paintAhead: (sheets, maps) => send({ sheets, maps, isGuess: true }),
    async paint(sheets, maps) {
      worker.ref();
      send({ sheets, maps, isGuess: false });
      // A thread that fails only leaves the painting to the main one.
      return (await painted) ?? (await import('../node/band-painter.js')).NODE_PAINTER.paint(sheets, maps);
    },
  };
}
