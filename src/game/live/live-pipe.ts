import type { Piece } from '../../dress/piece.js';
import type { Interval } from '../../dress/reservations.js';
import { isEqual } from '../../math/equal.js';
import { distance } from '../../math/vec3.js';
import type { AssetLibrary } from '../../parts/asset-library.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { Breaker, type BrokenEnd } from './breaks.js';
import { darkened, type Conduit } from './flow.js';
import { factsOf, withMovedParts, type ItemFacts } from './items.js';
import { changedLook, restyled, type Look } from './look.js';
import { lineOf, type RunLine } from './run-line.js';

/** Metres. A route that was saved has been rounded. */
const SAME_POINT = 1e-4;

function haveSameRoute(a: BuiltPipe, b: BuiltPipe): boolean {
  const [one, other] = [a.route.centreline.points, b.route.centreline.points];
  return one.length === other.length && one.every((point, i) => distance(point, other[i]) < SAME_POINT);
}

/** A built pipe with what the game has done to it. None of that is in the project, and none of it needs routing. */
export class LivePipe {
  look: Look = {};
  /** The stretches that flow does not reach. */
  dry: Interval[] = [];
  /** By item id: the opening of a valve, or the reading of a gauge. */
  private readonly values = new Map<string, number>();
  private breaks: number[] = [];
  private cached: {
    items?: ItemFacts[];
    byId?: Map<string, ItemFacts>;
    breaker?: Breaker;
    broken?: Piece[];
    still?: readonly Piece[];
  } = {};

  constructor(
    public built: BuiltPipe,
    private readonly assets: AssetLibrary,
  ) {}

  get line(): RunLine {
    return lineOf(this.built);
  }

  get items(): ItemFacts[] {
    return (this.cached.items ??= factsOf(this.built, this.assets.kits));
  }

  /** The stretches that breaks have taken out of the run. */
  get holes(): Interval[] {
    return this.breaks.map((along) => this.breaker.holeAt(along));
  }

  /** The pieces that are there, before their finishes and handles change. */
  get solidPieces(): readonly Piece[] {
    if (this.breaks.length === 0) return this.built.dressing.pieces;
    return (this.cached.broken ??= this.breaker.piecesWith(this.breaks));
  }

  get conduit(): Conduit {
    const { built, look, values } = this;
    const closed = values.size > 0 ? this.items.filter(({ id, kind }) => kind === 'valve' && values.get(id) === 0) : [];
    const stops = [...this.breaks, ...closed.map(({ along }) => along)];
    return { built, stops, isReversed: (look.flowSpeed ?? built.pipe.flowSpeed) < 0 };
  }

  private get breaker(): Breaker {
    return (this.cached.breaker ??= new Breaker(this.built, this.assets));
  }

  /** The pieces to draw. They are the dressing's own array while the game has changed nothing. */
  pieces(isMirrored: boolean): readonly Piece[] {
    const {
      built,
      values,
      assets: { kits },
    } = this;
    const still = (this.cached.still ??= darkened(
      restyled(this.solidPieces, built.pipe, this.look, kits),
      this.dry,
      this.line,
      kits,
    ));
    if (values.size === 0) return still;
    const valueOf: Parameters<typeof withMovedParts>[1] = (index) => {
      const { id, kind } = this.items[index];
      return values.has(id) ? { kind, value: values.get(id)! } : undefined;
    };
    return withMovedParts(still, valueOf, kits, isMirrored);
  }

  /** The look and the values of items carry over. Breaks do so only if the route stays. */
  replace(built: BuiltPipe): void {
    if (!haveSameRoute(built, this.built)) this.breaks = [];
    this.built = built;
    this.cached = {};
  }

  item(id: string): ItemFacts | undefined {
    return (this.cached.byId ??= new Map(this.items.map((facts) => [facts.id, facts]))).get(id);
  }

  settingOf(id: string): number | undefined {
    return this.values.get(id);
  }

  setItem(id: string, value: number): void {
    this.values.set(id, value);
  }

  setLook(changes: Look): void {
    this.look = changedLook(this.look, changes, this.built.pipe.name);
    this.cached.still = undefined;
  }

  /** Whether that is a change. */
  setDry(dry: Interval[]): boolean {
    if (isEqual(dry, this.dry)) return false;
    this.dry = dry;
    this.cached.still = undefined;
    return true;
  }

  /** The two ends, or none if the pipe has no room for a break near there. */
  breakNear(along: number): BrokenEnd[] {
    const place = this.breaker.placeNear(along, this.breaks);
    if (place === undefined) return [];
    this.setBreaks([...this.breaks, place]);
    return this.breaker.endsAt(place);
  }

  mend(): void {
    this.setBreaks([]);
  }

  private setBreaks(breaks: number[]): void {
    this.breaks = breaks;
    this.cached.broken = this.cached.still = undefined;
  }
}
