import FlatQueue from 'flatqueue';
import { polylineLength } from '../../math/segments.js';
import { advance, distance, type Vec3 } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import type { RouteContext } from '../context.js';
import type { Prices } from '../search/cost-bound.js';
import type { Recorder } from '../search/recorder.js';
import type { Guide, GuideLine } from './guide-lines.js';
import { isVertical, movesBetween, planCosine, type LineMove } from './line-moves.js';
import { castStraight, surveyLine, type LineSurvey } from './line-survey.js';

/** One way of getting onto a line. */
interface Label {
  line: GuideLine;
  /** Where it joins the line, and the first place at which another bend may begin. */
  join: number;
  earliest: number;
  cost: number;
  /** The last direction that was not vertical, to which a flat section must return after a riser. */
  roll?: Vec3;
  parent?: Label;
  move?: LineMove;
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

/** A* over the guide lines. A line is cast only when the search first takes it from the queue. */
export class LineSearch {
  readonly banned = new Set<GuideLine>();
  private readonly surveys = new Map<GuideLine, LineSurvey>();
  private readonly stops: Vec3[];
  /** By stop: the length of the straights through the stops after it. */
  private readonly afterStop: number[];

  constructor(
    private readonly context: RouteContext,
    private readonly guide: Guide,
    private readonly lines: GuideLine[],
    private readonly prices: Prices,
    private readonly recorder?: Recorder,
  ) {
    this.stops = [...guide.legs.map(([first]) => first), guide.legs.at(-1)!.at(-1)!];
    this.afterStop = this.stops.map((_, i) => polylineLength(this.stops.slice(i)));
  }

  /** The cheapest chain of lines from start to end, if it costs less than `limit`. */
  run(limit: number): Link[] | undefined {
    const queue = new FlatQueue<Label>();
    const settled = new Map<GuideLine, Label[]>();
    for (const line of this.lines.filter(({ leg, isStop }) => leg === 0 && isStop))
      queue.push({ line, join: 0, earliest: this.guide.ends[0].room, cost: 0 }, 0);
    for (let count = 0, label; count < MAX_LABELS && (label = queue.pop());) {
      const { line, join, earliest, cost } = label;
      const rivals = settled.get(line) ?? settled.set(line, []).get(line)!;
      const isBeaten = (other: Label): boolean =>
        other.earliest <= earliest + SLACK && other.cost + this.survey(line).rate * (join - other.join) <= cost + SLACK;
      if (this.banned.has(line) || rivals.some(isBeaten) || !this.isFree(label)) continue;
      rivals.push(label);
      count++;
      this.recorder?.triedPoint(pointOn(line, join));
      if (line.leg === this.guide.legs.length) return this.chainTo(label);
      this.expand(label, queue, limit);
    }
    return undefined;
  }

  private survey(line: GuideLine): LineSurvey {
    return this.surveys.get(line) ?? this.surveys.set(line, surveyLine(this.context, line, this.prices)).get(line)!;
  }

  private canBend(line: GuideLine, at: number, { bends }: LineMove): boolean {
    const { from, to, noElbow } = this.survey(line);
    return (
      at >= from - SLACK && at <= to + SLACK && !(bends > 0 && noElbow.some(([low, high]) => at > low && at < high))
    );
  }

  private isFree({ line, join, parent, move }: Label): boolean {
    if (!parent || !move) return true;
    if (!this.canBend(line, join, move)) return false;
    if (move.bends < 2) return true;
    const [from, to] = [pointOn(parent.line, move.leave), pointOn(line, join)];
    const { free, walls } = castStraight(this.context, from, to);
    return free >= distance(from, to) - SLACK && walls.length === 0;
  }

  private expand(label: Label, queue: FlatQueue<Label>, limit: number): void {
    const { context, guide, prices, stops } = this;
    const { line, join, earliest, cost } = label;
    const { rate, to: freeTo } = this.survey(line);
    const roll = isVertical(line.direction) ? label.roll : line.direction;
    for (const next of this.lines) {
      const isNextStop = next.isStop && next.leg === line.leg + 1;
      const isOnLeg = next.leg === line.leg && next.along > line.along - BACKWARD;
      // A route may turn at a via, from one line through it onto another.
      const isAtVia = next.isStop && line.isStop && line.leg > 0 && isOnLeg;
      if (next === line || !(isNextStop || isAtVia || (isOnLeg && !next.isStop))) continue;
      if (roll && isVertical(line.direction) && !this.keepsUpright(roll, next.direction)) continue;
      const isEnd = next.leg === guide.legs.length;
      for (const move of movesBetween(context, line, next, earliest, freeTo + SLACK)) {
        const { leave, reach, bends } = move;
        const passesStop = !(line.isStop && leave < -SLACK);
        const latest = isEnd ? (bends === 0 ? 0 : -guide.ends[1].room - reach) : isNextStop ? 0 : Infinity;
        const fits = leave - reach >= earliest - SLACK && move.join <= latest + SLACK;
        if (!passesStop || !fits || !this.canBend(line, leave, move)) continue;
        const point = pointOn(next, move.join);
        const toEnd = isEnd ? -move.join * this.survey(next).rate : 0;
        const total =
          cost + rate * (leave - join + distance(pointOn(line, leave), point)) + bends * prices.turn + toEnd;
        const left = isEnd ? 0 : distance(point, stops[next.leg + 1]) + this.afterStop[next.leg + 1];
        if (total + left >= limit) continue;
        const onward = bends === 0 ? earliest - leave + move.join : move.join + reach;
        queue.push(
          { line: next, join: move.join, earliest: onward, cost: total, roll, parent: label, move },
          total + left,
        );
      }
    }
  }

  private keepsUpright(roll: Vec3, onward: Vec3): boolean {
    if (this.context.section.round || isVertical(onward)) return true;
    const cosine = planCosine(roll, onward);
    return (isLadder(this.context.pipe) ? cosine : Math.abs(cosine)) > 1 - SLACK;
  }

  private chainTo(last: Label): Link[] {
    const chain: Link[] = [];
    for (let label = last; label.parent; label = label.parent) {
      const { line, join, parent } = label;
      const { leave, bends } = label.move!;
      const corners = [pointOn(parent.line, leave), pointOn(line, join)].slice(0, bends);
      chain.push({ line, corners, leg: parent.line.leg });
    }
    return chain.reverse();
  }
}
