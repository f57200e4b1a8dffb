import type { Pipe } from './pipe.js';
import { isRound } from './styles.js';

const millimetres = (metres: number): number => Number((metres * 1000).toFixed(1));

/** A size as it is ordered: `100 mm` for a pipe, `400 × 250 mm` for a duct, `200 × 100 mm` for a tee's two pipes. */
export function sizeLabel(...pipes: Pipe[]): string {
  const sizes = pipes.map((pipe) => (isRound(pipe) ? [pipe.diameter] : [pipe.width, pipe.height]));
  const label = (sides: number[]): string => `${sides.map(millimetres).join(' × ')} mm`;
  return sizes.every(({ length }) => length === 1) ? label(sizes.flat()) : sizes.map(label).join(' to ');
}
