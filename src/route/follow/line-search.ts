import FlatQueue from 'flatqueue';
import { polylineLength } from '../../math/segments.js';
import { advance, distance, type Vec3 } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import type { RouteContext } from '../context.js';
import { rateAlong, type Prices } from '../search/cost-bound.js';
import type { Recorder } from '../search/recorder.js';
import type { Guide, GuideLine } from './guide-lines.js';
import { isVertical, movesBetween, planCosine, type LineMove } from './line-moves.js';
import { isClearBetween, surveyLine, type LineSurvey } from './line-survey.js';

/** A guide line, and what the search has learnt of it. */
interface Track {
  line: GuideLine;
  survey?: LineSurvey;
  turnoffs?: Turnoff[];
  /** The ways onto it that this run has taken from the queue. */
  settled: Label[];
}

interface Turnoff {
  onto: Track;
  move: LineMove;
}

/** One way of getting onto a line. */
interface Label {
  track: Track;
  /** Where it joins the line, and the first place at which another bend may begin. */
  join: number;
  earliest: number;
  /** What it costs, less the cost of the line from its origin to `join`, so that the labels of a line compare. */
  cost: number;
  /** The last direction that was not vertical, to which a flat section must return after a riser. */
  roll?: Vec3;
  /** The label before, where its line is left, and by how many bends. */
  parent?: Label;
  leave: number;
  bends: number;
}

/** A line of the route that was found, with the corners of the move onto it, which lie on the leg given. */
export interface Link {
  line: GuideLine;
  corners: Vec3[];
  leg: number;
}

/** Metres along the grid route by which the next line's point may lie behind this one's. */
const BACKWARD = 4;
const MAX_LABELS = 4000;
const SLACK = 1e-6;

const pointOn = ({ origin, direction }: GuideLine, metres: number): Vec3 => advance(origin, direction, metres);

function canBend({ from, to, noElbow }: LineSurvey, at: number, bends: number): boolean {
  if (at < from - SLACK || at > to + SLACK) return false;
  return bends === 0 || noElbow.length === 0 || !noElbow.some(([low, high]) => at > low && at < high);
}

/** Whether a line has been joined for no more than a cost, with room to bend as early. */
function isBeaten({ settled }: Track, earliest: number, cost: number): boolean {
  for (let i = 0; i < settled.length; i++)
    if (settled[i].earliest <= earliest + SLACK && settled[i].cost <= cost + SLACK) return true;
  return false;
}

/** Whether a route may go from one line to another, if they meet. */
function mayFollow(line: GuideLine, next: GuideLine): boolean {
  if (next.leg !== line.leg) return next.isStop && next.leg === line.leg + 1;
  // A route may turn at a via, from one line through it onto another.
  return next !== line && next.along > line.along - BACKWARD && (!next.isStop || (line.isStop && line.leg > 0));
}

/** A* over the guide lines. A line is cast, and the moves from it are found, only when the search first needs them. */
export class LineSearch {
  readonly banned = new Set<GuideLine>();
  private readonly tracks: Track[];
  private readonly queue = new FlatQueue<Label>();
  private readonly stops: Vec3[];
  /** By stop: the length of the straights through the stops after it. */
  private readonly afterStop: number[];

  constructor(
    private readonly context: RouteContext,
    private readonly guide: Guide,
    lines: GuideLine[],
    private readonly prices: Prices,
    private readonly recorder?: Recorder,
  ) {
    this.tracks = lines.map((line) => ({ line, survey: undefined, turnoffs: undefined, settled: [] }));
    this.stops = [...guide.legs.map(([first]) => first), guide.legs.at(-1)!.at(-1)!];
    this.afterStop = this.stops.map((_, i) => polylineLength(this.stops.slice(i)));
  }

  /** The cheapest chain of lines from start to end, if it costs less than `limit`. */
  run(limit: number): Link[] | undefined {
    const { queue, guide } = this;
    queue.clear();
    for (const track of this.tracks) {
      track.settled = [];
      if (track.line.leg > 0 || !track.line.isStop) continue;
      const earliest = guide.ends[0].room;
      queue.push({ track, join: 0, earliest, cost: 0, roll: undefined, parent: undefined, leave: 0, bends: 0 }, 0);
    }
    for (let count = 0, label; count < MAX_LABELS && (label = queue.pop());) {
      const { track } = label;
      if (isBeaten(track, label.earliest, label.cost) || this.banned.has(track.line) || !this.isFree(label)) continue;
      count++;
      this.recorder?.triedPoint(pointOn(track.line, label.join));
      if (track.line.leg === guide.legs.length) return this.chainTo(label);
      this.expand(label, limit);
      track.settled.push(label);
    }
    return undefined;
  }

  private survey(track: Track): LineSurvey {
    return (track.survey ??= surveyLine(this.context, track.line, this.prices));
  }

  private isFree({ track, join, parent, leave, bends }: Label): boolean {
    return bends < 2 || isClearBetween(this.context, pointOn(parent!.track.line, leave), pointOn(track.line, join));
  }

  private findTurnoffs(track: Track): Turnoff[] {
    const { context, tracks } = this;
    const { line } = track;
    const { from, to } = this.survey(track);
    const turnoffs: Turnoff[] = [];
    for (let i = 0; i < tracks.length; i++) {
      const onto = tracks[i];
      if (!mayFollow(line, onto.line)) continue;
      const moves = movesBetween(context, line, onto.line, from - SLACK, to + SLACK);
      for (let k = 0; k < moves.length; k++) turnoffs.push({ onto, move: moves[k] });
    }
    return turnoffs;
  }

  private expand(label: Label, limit: number): void {
    const { track, earliest, cost } = label;
    const { line, settled } = track;
    const turnoffs = (track.turnoffs ??= this.findTurnoffs(track));
    const mayRoll = !this.context.section.round && isVertical(line.direction);
    if (!mayRoll) label.roll = line.direction;
    // From this place on, a label that is no dearer has made every move that does not slide.
    let covered = Infinity;
    for (let i = 0; i < settled.length; i++)
      if (settled[i].cost <= cost && settled[i].roll === label.roll) covered = Math.min(covered, settled[i].earliest);
    for (let i = 0; i < turnoffs.length; i++) {
      const { onto, move } = turnoffs[i];
      const begins = move.leave - move.reach;
      if (!move.slides && (begins < earliest - SLACK || begins >= covered)) continue;
      if (mayRoll && label.roll && !this.keepsUpright(label.roll, onto.line.direction)) continue;
      this.offer(label, onto, move, limit);
    }
  }

  /** Queues the label that a move leads to, unless it has no room or is too dear. */
  private offer(parent: Label, track: Track, move: LineMove, limit: number): void {
    const { reach, bends, gap } = move;
    const { line } = parent.track;
    const next = track.line;
    const leave = move.slides ? Math.max(move.leave, parent.earliest + reach) : move.leave;
    const join = leave - move.ahead;
    const left = this.survey(parent.track);
    if ((line.isStop && leave < -SLACK) || !canBend(left, leave, bends)) return;
    const isEnd = next.leg === this.guide.legs.length;
    if (next.leg > line.leg && join > (isEnd && bends > 0 ? -this.guide.ends[1].room - reach : 0) + SLACK) return;
    const joined = this.survey(track);
    if (!canBend(joined, join, bends)) return;
    const height = line.origin[1] + line.direction[1] * leave;
    const point = pointOn(next, join);
    // A straight between two bends has a rate of its own: between two risers it is a level run.
    const between = bends < 2 ? 0 : gap * (rateAlong(this.prices, (point[1] - height) / gap, height) + left.toll);
    const spent = parent.cost + left.rate * leave + between + bends * this.prices.turn;
    const cost = spent - joined.rate * join;
    const earliest = bends === 0 ? parent.earliest - move.ahead : join + reach;
    if (isBeaten(track, earliest, cost)) return;
    const stop = next.leg + 1;
    const least = isEnd ? cost : spent + distance(point, this.stops[stop]) + this.afterStop[stop];
    if (least < limit) this.queue.push({ track, join, earliest, cost, roll: parent.roll, parent, leave, bends }, least);
  }

  private keepsUpright(roll: Vec3, onward: Vec3): boolean {
    if (isVertical(onward)) return true;
    const cosine = planCosine(roll, onward);
    return (isLadder(this.context.pipe) ? cosine : Math.abs(cosine)) > 1 - SLACK;
  }

  private chainTo(last: Label): Link[] {
    const chain: Link[] = [];
    for (let label = last; label.parent; label = label.parent) {
      const [left, { line }] = [label.parent.track.line, label.track];
      const corners = [pointOn(left, label.leave), pointOn(line, label.join)].slice(0, label.bends);
      chain.push({ line, corners, leg: left.leg });
    }
    return chain.reverse();
  }
}
