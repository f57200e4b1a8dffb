import { clamp } from '../math/scalar.js';
import type { Pipe } from '../project/pipe.js';
import type { Centreline } from '../route/centreline.js';
import { Assembly } from './assembly.js';
import type { Fitting, Take } from './junctions/junction.js';
import type { Layout } from './layout.js';
import type { Dressing, Hold } from './piece.js';
import { firstWhere, type Interval } from './reservations.js';
import { placesNear } from './run.js';

/** How the pipe being dressed is joined to other pipes, or bundled with them. */
export interface Connections {
  /** The stretches of its run that junction fittings replace. */
  takes: Take[];
  /** The fittings that it draws and lists, each with the metres along its run to the junction. */
  fittings: { fitting: Fitting; distance: number }[];
  /** For the first pipe of a bundle: the others, which its frames carry too. */
  siblings: { pipe: Pipe; line: Centreline }[];
  /** For the other pipes of a bundle: where the first one's frames hold them. */
  holds: Hold[];
}

export const noConnections = (): Connections => ({ takes: [], fittings: [], siblings: [], holds: [] });

const SLACK = 1e-6;

/** Leaves out the run where junctions' fittings take its place, and keeps everything else off them. */
export function makeWayForJunctions(layout: Layout, { takes, fittings }: Connections): void {
  const { spans } = layout.run;
  for (const { arm, cut, keep } of takes) {
    const span = spans[firstWhere(spans, ({ distance, length }) => distance + length > arm.distance + arm.way * SLACK)];
    if (!span || span.bend || keep === 0) continue;
    const along = arm.distance - span.distance;
    const stretchTo = (metres: number): Interval => {
      const ends = [along, along + arm.way * metres].map((end) => clamp(end, 0, span.length));
      return [Math.min(...ends), Math.max(...ends)];
    };
    const assembly = new Assembly(layout.run, undefined, span, along, 0);
    assembly.stretch = stretchTo(keep);
    if (cut > 0) assembly.gap = stretchTo(cut);
    layout.force(assembly);
  }
  for (const { fitting } of fittings) layout.occupy(fitting.solids);
}

/** Keeps equipment off the frames that hold the run. Returns the metres along the run to each, in order. */
export function makeWayForFrames(layout: Layout, holds: Hold[]): number[] {
  const distances = holds.map(({ point, half }) => {
    const [{ span, along }] = placesNear(layout.run, point);
    layout.fit(new Assembly(layout.run, undefined, span, along, half));
    return span.distance + along;
  });
  return distances.sort((a, b) => a - b);
}

export function addFittings({ pieces, items, solids }: Dressing, fittings: Connections['fittings']): void {
  for (const { fitting, distance } of fittings) {
    const firstItem = items.length;
    for (const piece of fitting.pieces) {
      pieces.push({ ...piece, distance: distance + piece.distance, item: firstItem + piece.item! });
    }
    items.push(...fitting.items.map((item) => ({ ...item, joins: true as const })));
    solids.push(...fitting.solids);
  }
}
