import type { Solid } from '../collision/solid.js';
import { advance, type Vec3 } from '../math/vec3.js';
import type { Assembly } from './assembly.js';
import { LevelClearance } from './level-clearance.js';
import { Reservations, type Interval } from './reservations.js';
import type { Place, Run, RunSpan } from './run.js';
import { SelfCollision } from './self-collision.js';
import type { Surroundings } from './surroundings.js';
import { Volume } from './volume.js';

/** How far an item may slide along its straight to find room. */
export interface SlideLimits {
  /** Metres of the run that it needs on each side of its middle. */
  half: number;
  /** How far it may slide either way. */
  range: number;
}

/** Where to try, as shares of the range. Nearer places come first. */
const SLIDES = [0, 0.15, -0.15, 0.5, -0.5, 1, -1];

/** Holds what has been fitted to a run so far. It alone decides whether another item fits. */
export class Layout {
  private readonly volumes = new Map<Assembly, Volume>();
  private readonly reservations: Reservations[];
  private readonly taken: SelfCollision;
  private readonly clearance: LevelClearance;

  constructor(
    readonly run: Run,
    readonly surroundings: Surroundings,
  ) {
    this.reservations = run.spans.map((span) => new Reservations(span.length));
    this.taken = new SelfCollision(run);
    this.clearance = new LevelClearance(run, surroundings);
  }

  get assemblies(): Assembly[] {
    return [...this.volumes.keys()];
  }

  /** Adds an assembly if nothing is in its way. On a straight, it also reserves its stretch. */
  fit(assembly: Assembly): boolean {
    const { span, stretch, solids, hosts } = assembly;
    if (!span.bend && !this.isFree(span, stretch)) return false;
    const volume = new Volume(solids);
    const carried = assembly.holds?.map(({ pipe }) => pipe);
    const hasRoom =
      solids.length === 0 ||
      (this.taken.isFree(volume, hosts) &&
        this.surroundings.isClearOfPipes(volume, carried) &&
        this.clearance.isClear(assembly));
    if (hasRoom) this.force(assembly, volume);
    return hasRoom;
  }

  /** Adds an assembly with no collision test. */
  force(assembly: Assembly, volume = new Volume(assembly.solids)): void {
    if (!assembly.span.bend) this.reserve(assembly.span, assembly.stretch);
    this.taken.add(volume);
    this.volumes.set(assembly, volume);
  }

  /** Makes these solids obstacles to all later items. */
  occupy(solids: Solid[]): void {
    this.taken.add(new Volume(solids));
  }

  /** Fits the first of an item's variants that has room. If none has, it slides the item and tries them again. */
  fitNear(
    { span, along }: Place,
    { half, range }: SlideLimits,
    variants: (along: number) => Iterable<Assembly | undefined>,
  ): Assembly | undefined {
    const tried: number[] = [];
    const reach = Math.min(range, span.length);
    for (const slide of SLIDES) {
      const place = this.nearestFree(span, along + slide * reach, half, range * (1 - Math.abs(slide)));
      if (place === undefined || tried.some((other) => Math.abs(other - place) < half / 2)) continue;
      tried.push(place);
      for (const assembly of variants(place)) if (assembly && this.fit(assembly)) return assembly;
    }
    return undefined;
  }

  remove(assembly: Assembly): void {
    this.reservations[assembly.span.index].release(assembly.stretch);
    this.taken.remove(this.volumes.get(assembly)!);
    this.volumes.delete(assembly);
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
