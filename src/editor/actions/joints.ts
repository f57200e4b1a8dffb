import { nearestOnPolyline } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { ENDS, type End } from '../../project/end-anchor.js';
import type { PipeSpec } from '../../project/pipe.js';

export { ENDS, type End };

export type BuiltPipes = ReadonlyMap<string, BuiltPipe>;

/** Metres from a centreline within which a tee lies on it. */
const ON_THE_LINE = 0.002;

/** Where an end lies as it was routed, in the world. */
export const routedEndOf = (built: BuiltPipe | undefined, end: End): Vec3 | undefined =>
  built && !built.route.failure ? built.route.centreline.points.at(end === 'start' ? 0 : -1) : undefined;

/** The pipe that an end's tee lies on. That may be an earlier branch of its main, if the router picked the tee. */
export function carrierOf(built: BuiltPipes, pipe: PipeSpec, end: End): string | undefined {
  const [main, tee] = [pipe[`${end}On`], routedEndOf(built.get(pipe.name), end)];
  if (main === undefined || !tee || pipe[end]) return main;
  const carries = (other: BuiltPipe | undefined): boolean =>
    other !== undefined &&
    ENDS.every((side) =>
      (routedEndOf(other, side) ?? tee).some((value, i) => Math.abs(value - tee[i]) > ON_THE_LINE),
    ) &&
    nearestOnPolyline(other.route.centreline.points, tee).gap < ON_THE_LINE;
  return carries(built.get(main)) ? main : ([...built.values()].find(carries)?.pipe.name ?? main);
}
