import { isEqual } from '../math/equal.js';
import { clamp } from '../math/scalar.js';
import { young } from '../math/young.js';
import { Assembly } from './assembly.js';
import type { Fitting, Take } from './junctions/junction.js';
import type { Layout } from './layout.js';
import type { Dressing, Hold } from './piece.js';
import { firstWhere, type Interval } from './reservations.js';
import { placesNear, type Run } from './run.js';

/** How the pipe being dressed is joined to other pipes, or bundled with them. */
export interface Connections {
  /** The stretches of its run that junction fittings replace. */
  takes: Take[];
  /** The fittings that it draws and lists, each with the metres along its run to the junction. */
  fittings: { fitting: Fitting; distance: number }[];
  /** For the first pipe of a bundle: the others, which its frames carry too. */
  siblings: Run[];
  /** For the other pipes of a bundle: where the first one's frames hold them. */
  holds: Hold[];
  /** Its hand-placed items, where they were fitted before any pipe was dressed. */
  placed?: Assembly[];
}

export const noConnections = (): Connections => young({ takes: [], fittings: [], siblings: [], holds: [] });

export const areAlike = <Item>(a: Item[], b: Item[], isSame: (a: Item, b: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, i) => isSame(item, b[i]));

const areSameTakes = (a: Take, b: Take): boolean =>
  a.cut === b.cut &&
  a.keep === b.keep &&
  a.hasPort === b.hasPort &&
  a.arm.distance === b.arm.distance &&
  a.arm.way === b.arm.way &&
  a.arm.isEnd === b.arm.isEnd;

export const areSameConnections = (a: Connections, b: Connections): boolean =>
  a === b ||
  (a.placed === b.placed &&
    areAlike(a.takes, b.takes, areSameTakes) &&
    areAlike(a.fittings, b.fittings, (one, other) => one.fitting === other.fitting) &&
    areAlike(a.siblings, b.siblings, (one, other) => one === other) &&
    isEqual(a.holds, b.holds));

const SLACK = 1e-6;

/** Leaves out the run where junctions' fittings take its place, and keeps everything else off them. */
export function makeWayForJunctions(layout: Layout, { takes, fittings }: Connections): void {
  const { spans } = layout.run;
  for (const { arm, cut, keep } of takes) {
    const span = spans[firstWhere(spans, ({ distance, length }) => distance + length > arm.distance + arm.way * SLACK)];
    if (!span || span.bend || keep === 0) continue;
    const along = arm.distance - span.distance;
    const stretchTo = (metres: number): Interval => {
      const near = clamp(along, 0, span.length);
      const far = clamp(along + arm.way * metres, 0, span.length);
      return arm.way > 0 ? [near, far] : [far, near];
    };
    const assembly = new Assembly(layout.run, undefined, span, along, 0);
    assembly.stretch = stretchTo(keep);
    if (cut > 0) assembly.gap = stretchTo(cut);
    layout.force(assembly);
  }
  for (const { fitting } of fittings) layout.occupy(fitting.solids);
}

/** The frames of its bundle, as one pipe meets them. */
export interface Frames {
  /** Metres along the run to each automatic one, removed or not, in order. */
  planned: number[];
  /** The same to each that was placed by hand. */
  added: number[];
  /** What keeps other items off those that are drawn. */
  spacers: Assembly[];
}

export function makeWayForFrames(layout: Layout, holds: Hold[]): Frames {
  const frames: Frames = { planned: [], added: [], spacers: [] };
  for (const { point, half, edit } of holds) {
    const [{ span, along }] = placesNear(layout.run, point);
    const spacer = new Assembly(layout.run, undefined, span, along, half);
    if (edit !== 'removed' && layout.fit(spacer)) frames.spacers.push(spacer);
    (edit === 'added' ? frames.added : frames.planned).push(span.distance + along);
  }
  frames.planned.sort((a, b) => a - b);
  return frames;
}

export function addFittings({ pieces, items, solids }: Dressing, fittings: Connections['fittings']): void {
  for (const { fitting, distance } of fittings) {
    const firstItem = items.length;
    for (const piece of fitting.pieces) {
      pieces.push({ ...piece, distance: distance + piece.distance, item: firstItem + piece.item! });
    }
    for (const item of fitting.items) items.push({ joins: true, ...item });
    solids.push(...fitting.solids);
  }
}
