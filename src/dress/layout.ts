import type { Solid } from '../collision/solid.js';
import { advance, type Vec3 } from '../math/vec3.js';
import type { Assembly } from './assembly.js';
import { hullOfSolid, type Hull } from './hull.js';
import { OwnRoom } from './own-room.js';
import { Reservations, type Interval } from './reservations.js';
import type { Place, Run, RunSpan } from './run.js';
import { Sheaths } from './sheaths.js';
import type { Surroundings } from './surroundings.js';

/** How an item may move to find room. */
export interface Leeway {
  /** Metres of the run that it needs on each side of its middle. */
  half: number;
  /** How far it may slide either way. */
  range: number;
}

/** Where to try, as shares of the range. Nearer places come first. */
const SLIDES = [0, 0.15, -0.15, 0.5, -0.5, 1, -1];

/** What has been fitted to a run so far, and the one place that decides whether more will fit. */
export class Layout {
  private readonly hulls = new Map<Assembly, Hull[]>();
  private readonly reservations: Reservations[];
  private readonly room: OwnRoom;
  private readonly sheaths: Sheaths;

  constructor(
    readonly run: Run,
    readonly surroundings: Surroundings,
  ) {
    this.reservations = run.spans.map((span) => new Reservations(span.length));
    this.room = new OwnRoom(run);
    this.sheaths = new Sheaths(run, surroundings);
  }

  get assemblies(): Assembly[] {
    return [...this.hulls.keys()];
  }

  /** Takes an assembly if nothing is in its way. One on a bend reserves no stretch. */
  fit(assembly: Assembly): boolean {
    const { span, stretch, solids, hosts } = assembly;
    if (!span.bend && !this.isFree(span, stretch)) return false;
    const hulls = solids.map(hullOfSolid);
    for (const hull of hulls) if (!this.room.isFree(hull, hosts)) return false;
    const carried = assembly.holds?.map(({ pipe }) => pipe);
    if (!solids.every((solid, i) => this.sheaths.vouchFor(hulls[i], span) || this.surroundings.isClear(solid, carried)))
      return false;
    this.impose(assembly, hulls);
    return true;
  }

  /** Takes an assembly without asking. */
  impose(assembly: Assembly, hulls = assembly.solids.map(hullOfSolid)): void {
    if (!assembly.span.bend) this.reserve(assembly.span, assembly.stretch);
    for (const hull of hulls) this.room.take(hull);
    this.hulls.set(assembly, hulls);
  }

  /** Keeps all that follows out of these solids. */
  occupy(solids: Solid[]): void {
    for (const solid of solids) this.room.take(hullOfSolid(solid));
  }

  /** Tries each way of building an item at a place, then slides it. */
  fitNear(
    { span, along }: Place,
    { half, range }: Leeway,
    ways: (along: number) => Iterable<Assembly | undefined>,
  ): Assembly | undefined {
    const tried: number[] = [];
    const reach = Math.min(range, span.length);
    for (const slide of SLIDES) {
      const place = this.nearestFree(span, along + slide * reach, half, range * (1 - Math.abs(slide)));
      if (place === undefined || tried.some((other) => Math.abs(other - place) < half / 2)) continue;
      tried.push(place);
      for (const assembly of ways(place)) if (assembly && this.fit(assembly)) return assembly;
    }
    return undefined;
  }

  remove(assembly: Assembly): void {
    this.reservations[assembly.span.index].release(assembly.stretch);
    for (const hull of this.hulls.get(assembly)!) this.room.release(hull);
    this.hulls.delete(assembly);
  }

  isFree(span: RunSpan, stretch: Interval): boolean {
    return this.reservations[span.index].isFree(stretch);
  }

  nearestFree(span: RunSpan, along: number, half: number, range: number): number | undefined {
    return this.reservations[span.index].nearestFree(along, half, range);
  }

  reserve(span: RunSpan, stretch: Interval): void {
    this.reservations[span.index].take(stretch);
  }

  /** How far it is to a surface that could bear a support, or Infinity. */
  roomToward(from: Vec3, direction: Vec3, most: number): number {
    return this.surroundings.findSurface(from, advance(from, direction, most))?.distance ?? Infinity;
  }
}
