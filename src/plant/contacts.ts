import { boundsOfPoints, expand, type Bounds } from '../math/bounds.js';
import { nearestOnSegment } from '../math/segments.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { ON_THE_LINE } from '../route/meeting.js';
import { spansOf, stationAt, type Span, type Station } from '../route/spans.js';
import type { RoutedPipe } from './built-pipe.js';

/** A pipe as the search for joints knows it. */
export interface Member {
  routed: RoutedPipe;
  /** A number that no other pipe has, and that changes when this pipe does. */
  id: number;
  /** Its place in the file. */
  order: number;
  tips: Tip[];
  straights: Straight[];
}

/** An open end, and what it touches. */
export interface Tip extends Station {
  bounds: Bounds;
  member: Member;
  span: Span;
  isStart: boolean;
  mates: Set<Tip>;
  hosts: Set<Straight>;
}

export interface Straight {
  bounds: Bounds;
  member: Member;
  span: Span;
  to: Vec3;
  guests: Set<Tip>;
}

const boundsRound = (...points: Vec3[]): Bounds => expand(boundsOfPoints(points), 2 * ON_THE_LINE);

const meet = (a: Vec3, b: Vec3): boolean => distance(a, b) < ON_THE_LINE;

function memberOf(routed: RoutedPipe, id: number): Member {
  const { centreline } = routed.route;
  const spans = spansOf(centreline);
  const member: Member = { routed, id, order: 0, tips: [], straights: [] };
  for (const span of spans.filter(({ bend }) => !bend)) {
    const to = stationAt(span, span.length).point;
    member.straights.push({ member, span, to, guests: new Set(), bounds: boundsRound(span.point, to) });
  }
  for (const isStart of centreline.closed || spans.length === 0 ? [] : [true, false]) {
    const span = spans.at(isStart ? 0 : -1)!;
    const station = stationAt(span, isStart ? 0 : span.length);
    const bounds = boundsRound(station.point);
    member.tips.push({ member, span, isStart, mates: new Set(), hosts: new Set(), bounds, ...station });
  }
  return member;
}

function link(tip: Tip, straight: Straight): void {
  const { point } = tip;
  if (straight.span === tip.span || !meet(point, nearestOnSegment(straight.span.point, straight.to, point))) return;
  if (straight.member.tips.some((own) => meet(own.point, point))) return;
  tip.hosts.add(straight);
  straight.guests.add(tip);
}

/** Which pipe ends lie on which other ends and straights. Only the pipes that changed are looked up again. */
export class Contacts {
  private members = new Map<RoutedPipe, Member>();
  private readonly tips = new SpatialIndex<Tip>();
  private readonly straights = new SpatialIndex<Straight>();
  private lastId = 0;

  /** The pipes that have a route, in file order. */
  update(pipes: RoutedPipe[]): Member[] {
    const before = this.members;
    const added: Member[] = [];
    this.members = new Map();
    for (const routed of pipes.filter(({ route }) => !route.failure)) {
      const member = before.get(routed) ?? added[added.push(memberOf(routed, ++this.lastId)) - 1];
      member.order = this.members.size;
      this.members.set(routed, member);
      before.delete(routed);
    }
    for (const member of before.values()) this.remove(member);
    this.add(added);
    return [...this.members.values()];
  }

  private add(members: Member[]): void {
    const [tips, straights] = [members.flatMap(({ tips }) => tips), members.flatMap(({ straights }) => straights)];
    for (const straight of straights) for (const tip of this.tips.search(straight.bounds)) link(tip, straight);
    for (const tip of tips) this.tips.add(tip);
    for (const straight of straights) this.straights.add(straight);
    for (const tip of tips) {
      for (const straight of this.straights.search(tip.bounds)) link(tip, straight);
      for (const mate of this.tips.search(tip.bounds)) {
        if (mate === tip || !meet(mate.point, tip.point)) continue;
        tip.mates.add(mate);
        mate.mates.add(tip);
      }
    }
  }

  private remove({ tips, straights }: Member): void {
    for (const tip of tips) {
      this.tips.remove(tip);
      for (const mate of tip.mates) mate.mates.delete(tip);
      for (const host of tip.hosts) host.guests.delete(tip);
    }
    for (const straight of straights) {
      this.straights.remove(straight);
      for (const guest of straight.guests) guest.hosts.delete(straight);
    }
  }
}
