import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { stationAt } from '../route/spans.js';
import { hullBetween, hullsOverlap, type Hull } from './hull.js';
import type { Run, RunSpan } from './run.js';

const WIDEST_SLICE = Math.PI / 6;
const SMALLEST_CELL = 4;

/** A stretch of consecutive spans. Neighbours along a run are neighbours in space, so halving it makes a good tree. */
type Stretch = { bounds: Bounds } & ({ span: RunSpan; hulls: Hull[] } | { halves: Stretch[] });

function hullsOfSpan(span: RunSpan, { round, width, height }: Run['section']): Hull[] {
  const { angle = 0, radius = 0 } = span.bend ?? {};
  const count = Math.max(1, Math.ceil(angle / WIDEST_SLICE));
  const bulge = 2 * (radius + Math.max(width, height)) * (1 / Math.cos(angle / count / 2) - 1);
  const outline = { round, width: width + bulge, height: height + bulge };
  const stations = Array.from({ length: count + 1 }, (_, i) => stationAt(span, (span.length * i) / count));
  return stations.slice(1).map((station, i) => hullBetween(stations[i], station, outline));
}

const boundsOfAll = (things: { bounds: Bounds }[]): Bounds =>
  things.reduce((all, { bounds }) => include(all, bounds), emptyBounds());

function stretchOf(spans: RunSpan[], section: Run['section']): Stretch {
  if (spans.length <= 1) {
    const hulls = spans.flatMap((span) => hullsOfSpan(span, section));
    return { span: spans[0], hulls, bounds: boundsOfAll(hulls) };
  }
  const middle = spans.length >> 1;
  const halves = [stretchOf(spans.slice(0, middle), section), stretchOf(spans.slice(middle), section)];
  return { halves, bounds: boundsOfAll(halves) };
}

function meetsAny(hull: Hull, others: Hull[] | undefined): boolean {
  if (others) for (const other of others) if (hullsOverlap(hull, other)) return true;
  return false;
}

function meetsRun(stretch: Stretch, hull: Hull, hosts: RunSpan[]): boolean {
  if (!intersects(stretch.bounds, hull.bounds)) return false;
  if ('halves' in stretch) return meetsRun(stretch.halves[0], hull, hosts) || meetsRun(stretch.halves[1], hull, hosts);
  return !hosts.includes(stretch.span) && meetsAny(hull, stretch.hulls);
}

/** The room that a pipe takes from itself: its run, and what has been fitted to it so far. */
export class OwnRoom {
  private readonly run: Stretch;
  private readonly cells = new Map<number, Hull[]>();
  private readonly cellSize: number;

  constructor({ spans, section, pipe }: Run) {
    this.run = stretchOf(spans, section);
    // Large enough that no fitting or support covers many cells.
    this.cellSize = Math.max(SMALLEST_CELL, 4 * Math.max(section.width, section.height), pipe.supportReach / 4);
  }

  /** `hosts` are the spans that the hull is fixed to, and so may touch. */
  isFree(hull: Hull, hosts: RunSpan[]): boolean {
    if (meetsRun(this.run, hull, hosts)) return false;
    for (const key of this.keysOf(hull)) if (meetsAny(hull, this.cells.get(key))) return false;
    return true;
  }

  take(hull: Hull): void {
    for (const key of this.keysOf(hull)) {
      const cell = this.cells.get(key);
      if (cell) cell.push(hull);
      else this.cells.set(key, [hull]);
    }
  }

  release(hull: Hull): void {
    for (const key of this.keysOf(hull))
      this.cells.set(
        key,
        this.cells.get(key)!.filter((other) => other !== hull),
      );
  }

  /** Cells that are 1,024 apart share a key, which costs a test of bounds and nothing else. */
  private keysOf({ bounds: { min, max } }: Hull): number[] {
    const size = this.cellSize;
    const keys: number[] = [];
    for (let x = Math.floor(min[0] / size); x * size <= max[0]; x++) {
      for (let y = Math.floor(min[1] / size); y * size <= max[1]; y++) {
        for (let z = Math.floor(min[2] / size); z * size <= max[2]; z++) {
          keys.push(((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023));
        }
      }
    }
    return keys;
  }
}
