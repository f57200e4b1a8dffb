import type { Pipe } from './pipe.js';
import { isRound } from './styles.js';

const millimetres = (metres: number): number => Number((metres * 1000).toFixed(1));

/** A size as it is ordered: `100 mm` for a pipe, `400 × 250 mm` for a duct, `200 × 100 mm` for a tee's two pipes. */
export function sizeLabel(...pipes: Pipe[]): string {
  const label = (sides: number[]): string => `${sides.map(millimetres).join(' × ')} mm`;
  if (pipes.every(isRound)) return label(pipes.map(({ diameter }) => diameter));
  return pipes.map((pipe) => label(isRound(pipe) ? [pipe.diameter] : [pipe.width, pipe.height])).join(' to ');
}
