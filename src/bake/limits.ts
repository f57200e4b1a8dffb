import type { BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import { EXPORTERS } from './exporters/index.js';

/** Enough for about 4,000 different labels, or 2,000 looks. */
export const MAX_SHEETS = 256;

export function checkVertices(vertices: number, format: BakeOptions['format'], qualifier = ''): void {
  const { maxVertices } = EXPORTERS[format];
  if (vertices <= maxVertices) return;
  const [count, limit] = [vertices, maxVertices].map((value) => value.toLocaleString('en'));
  throw new InputError(
    `The bake would have ${qualifier}${count} vertices, and the limit for ${format.toUpperCase()} is ${limit}. ` +
      'Bake fewer pipes at once, space their fittings further apart, or choose a lower detail.',
  );
}

export function checkSheets(sheets: number): void {
  if (sheets <= MAX_SHEETS) return;
  throw new InputError(
    `The bake would have ${sheets} texture sheets, and the limit is ${MAX_SHEETS}. ` +
      'Bake fewer pipes at once, or give them fewer different colours, amounts of wear and labels.',
  );
}
