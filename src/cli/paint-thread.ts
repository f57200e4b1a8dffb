import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { encodeMaps } from '../bake/textures.js';
import { paintSheet } from '../look/paint-sheet.js';
import { warmUpPainting } from '../look/warm-up.js';
import { encodePngNatively } from '../node/png.js';
import type { PaintOrder } from './thread-painter.js';

warmUpPainting();
const [{ layouts, maps }] = (await once(parentPort!, 'message')) as [PaintOrder];
const files = layouts.map((layout) => encodeMaps(paintSheet(layout, false), maps, encodePngNatively));
parentPort!.postMessage(await Promise.all(files));
