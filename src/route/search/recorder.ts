import type { Vec3 } from '../../math/vec3.js';
import type { SearchTrace } from '../route.js';
import type { Grid } from './grid.js';

/** The most cells, and the most blocked steps, that are recorded. More would be drawn as a solid cloud. */
const MAX_RECORDED = 2_000_000;

/** Writes down what a search does, for Show Search. */
export class Recorder {
  private cells: number[] = [];
  private blockedEnds: number[] = [];
  private blockedAfter: number[] = [];
  private seen = new Set<number>();

  private toWorld = (point: Vec3): Vec3 => point;

  /** Forgets an earlier search, which the next one replaces. `toWorld` maps the new grid's points. */
  restart(toWorld: (point: Vec3) => Vec3): void {
    this.toWorld = toWorld;
    this.cells = [];
    this.blockedEnds = [];
    this.blockedAfter = [];
    this.seen = new Set();
  }

  tried(grid: Grid, cell: number): void {
    this.triedPoint(grid.pointOf(cell));
  }

  triedPoint(point: Vec3): void {
    if (this.cells.length < MAX_RECORDED * 3) this.cells.push(...this.toWorld(point));
  }

  blocked(grid: Grid, from: number, to: number): void {
    const step = Math.min(from, to) * 3 + grid.stride.lastIndexOf(Math.abs(to - from));
    if (this.seen.has(step) || this.blockedAfter.length >= MAX_RECORDED) return;
    this.seen.add(step);
    this.blockedEnds.push(...this.toWorld(grid.pointOf(from)), ...this.toWorld(grid.pointOf(to)));
    this.blockedAfter.push(this.cells.length / 3);
  }

  finish(): Omit<SearchTrace, 'route'> {
    return {
      cells: Float32Array.from(this.cells),
      blocked: Float32Array.from(this.blockedEnds),
      blockedAfter: Uint32Array.from(this.blockedAfter),
    };
  }
}
