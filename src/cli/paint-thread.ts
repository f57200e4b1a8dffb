import { parentPort } from 'node:worker_threads';
import { warmUpPainting } from '../look/warm-up.js';
import { BandPainter } from '../node/band-painter.js';
import { loadPatterns } from './launch/saved-patterns.js';
import type { PaintOrder } from './thread-painter.js';

const [port, painter] = [parentPort!, new BandPainter()];

async function follow({ sheets, maps, isGuess }: PaintOrder): Promise<void> {
  if (isGuess) return painter.paintAhead(sheets, maps);
  const files = await painter.paint(sheets, maps);
  const memory = files.flatMap((own) => [...own.values()].map(({ buffer }) => buffer));
  port.postMessage(files, memory);
}

loadPatterns();
warmUpPainting();
port.on('message', (order: PaintOrder) => void follow(order));
