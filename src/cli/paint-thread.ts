import { parentPort } from 'node:worker_threads';
import { encodeMaps } from '../bake/textures.js';
import { paintSheet } from '../look/paint-sheet.js';
import { warmUpPainting } from '../look/warm-up.js';
import { encodePngNatively } from '../node/png.js';

import type { PaintOrder } from './thread-painter.js';

warmUpPainting();

parentPort!.on('message', ({ layout, maps, reply }: PaintOrder) => {
  void encodeMaps(paintSheet(layout, false), maps, encodePngNatively).then((files) => reply.postMessage(files));
});
