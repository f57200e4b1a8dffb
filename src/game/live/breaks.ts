import { Assembly, Jig } from '../../dress/assembly.js';
import { brokenEnd } from '../../dress/end-pieces.js';
import type { Piece, RigidPiece } from '../../dress/piece.js';
import type { Interval } from '../../dress/reservations.js';
import { runOf, type Run } from '../../dress/run.js';
import { transformBounds } from '../../math/bounds.js';
import { frame, invert, multiply } from '../../math/matrix.js';
import { clamp } from '../../math/scalar.js';
import { advance, negate, scale, type Vec3 } from '../../math/vec3.js';
import type { AssetLibrary } from '../../parts/asset-library.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { isFlexible, isLadder } from '../../project/styles.js';
import { cutOut, cuttableOf, stretchOf } from './cut.js';
import { merged, overlap, without } from './intervals.js';
import { lineOf, type RunLine } from './run-line.js';

/** One side of a break, in the pipes' space. */
export interface BrokenEnd {
  point: Vec3;
  /** The unit vector out of the opening. */
  outward: Vec3;
  /** Metres along the run to where it was cut. */
  along: number;
}

/** Metres that a break may move to find bare pipe, on top of four widths of the pipe. */
const SLIDE = 0.75;
/** Items that are torn away with the pipe, so that a break need not avoid them. */
const TORN_AWAY = /\b(band|weld|tie)$/;
/** The half gap between torn ends, in widths of the bore. */
const TORN_GAP = 0.3;

/** Works out where a pipe can break, and what it then looks like. A break is given by the metres along to its middle. */
export class Breaker {
  /** Metres of the run that a break removes on each side. */
  readonly half: number;
  private readonly run: Run;
  private readonly line: RunLine;
  /** Metres from the tip of a torn end to where the run begins. A tray or a cable is cut clean, and has none. */
  private readonly tornLength?: number;
  private readonly bore: number;

  constructor(
    private readonly built: BuiltPipe,
    private readonly assets: AssetLibrary,
  ) {
    const { pipe, route } = built;
    this.run = runOf(pipe, route.centreline, assets);
    this.line = lineOf(built);
    const { round, width, height } = this.run.section;
    this.bore = round ? pipe.diameter : Math.min(width, height);
    if (!isLadder(pipe) && !isFlexible(pipe) && this.line.length > 0)
      this.tornLength = brokenEnd(this.assemblyAt(0).jig(), this.run)[1];
    this.half = this.tornLength === undefined ? Math.max(width / 2, 0.04) : this.tornLength + TORN_GAP * this.bore;
  }

  holeAt(along: number): Interval {
    return [along - this.half, along + this.half];
  }

  /** The nearest place with room for a break: on a bare straight if there is one, and else wherever the run can be cut. */
  placeNear(along: number, breaks: readonly number[]): number | undefined {
    const { line, built, half } = this;
    const { pieces, items } = built.dressing;
    const stretches = pieces.map((piece) => stretchOf(piece, line, this.assets.kits)).filter((one) => !!one);
    const open = without(
      // A chain has nothing to cut, and parts at any link.
      isFlexible(built.pipe) ? [[0, line.length]] : merged(stretches),
      breaks.map((other) => this.holeAt(other)),
    );
    const bends = line.course.spans.filter(({ bend }) => bend && !isFlexible(built.pipe));
    const isFitting = ({ item }: Piece): boolean =>
      item !== undefined && items[item].length === undefined && !TORN_AWAY.test(items[item].name);
    const bare = without(open, [
      ...bends.map(({ distance, length }): Interval => [distance, distance + length]),
      ...pieces.flatMap((piece) => ('part' in piece && isFitting(piece) ? [this.reachOf(piece)] : [])),
    ]);
    const room = half + 0.25 * this.run.size;
    const nearestIn = (intervals: Interval[]): number | undefined =>
      intervals
        .flatMap(([from, to]) => (to - from >= 2 * room ? clamp(along, from + room, to - room) : []))
        .filter((place) => Math.abs(place - along) <= SLIDE + 4 * this.run.size)
        .sort((a, b) => Math.abs(a - along) - Math.abs(b - along))[0];
    return nearestIn(bare) ?? nearestIn(open);
  }

  /** The end toward the pipe's start, and then the other. */
  endsAt(along: number): BrokenEnd[] {
    return this.tipsAt(along).map((tip) => {
      return { ...tip, point: advance(tip.point, tip.outward, this.tornLength === undefined ? 0 : -this.bore / 2) };
    });
  }

  /** The pipe's pieces with these breaks. A fitting that stood on one goes whole. */
  piecesWith(breaks: readonly number[]): Piece[] {
    const { pieces, items } = this.built.dressing;
    const holes = breaks.map((along) => this.holeAt(along));
    const isInHole = (piece: Piece): boolean =>
      'part' in piece &&
      !cuttableOf(piece, this.assets.kits) &&
      holes.some((hole) => overlap(hole, this.reachOf(piece)));
    const gone = new Set(pieces.filter(isInHole));
    const goneItems = new Set(
      [...gone].flatMap(({ item }) => (item !== undefined && items[item].length === undefined ? item : [])),
    );
    const left = pieces.filter((piece) => !gone.has(piece) && !goneItems.has(piece.item!));
    return [
      ...left.flatMap((piece) => cutOut(piece, holes, this.line, this.assets.kits)),
      ...breaks.flatMap((along) => this.tipsAt(along).flatMap((tip) => this.tornPieces(tip))),
    ];
  }

  private tipsAt(middle: number): BrokenEnd[] {
    return this.holeAt(middle).map((along, side) => {
      const { point, forward } = this.line.at(along);
      const outward = scale(forward, side === 0 ? 1 : -1);
      return { point: advance(point, outward, this.tornLength ?? 0), outward, along };
    });
  }

  private tornPieces({ point, outward, along }: BrokenEnd): Piece[] {
    if (this.tornLength === undefined) return [];
    const assembly = this.assemblyAt(along);
    brokenEnd(new Jig(assembly, point, negate(outward), assembly.station.up), this.run);
    return assembly.pieces.map((piece) => ({ ...piece, distance: along + this.line.phase }));
  }

  private assemblyAt(along: number): Assembly {
    const span = this.run.spans.findLast(({ distance }) => distance <= along) ?? this.run.spans[0];
    return new Assembly(this.run, undefined, span, along - span.distance, 0);
  }

  /** The metres of the run that a rigid piece lies beside. */
  private reachOf(piece: RigidPiece): Interval {
    const along = this.line.startOf(piece);
    const { point, forward, up } = this.line.at(along);
    const toStation = multiply(invert(frame(point, forward, up)), piece.matrix);
    const { min, max } = transformBounds(toStation, this.assets.part(piece.part).extent);
    return [along + min[2], along + max[2]];
  }
}
