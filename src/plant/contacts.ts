import { boundsAround, type Bounds } from '../math/bounds.js';
import { nearestOnSegment } from '../math/segments.js';
import { SpatialIndex } from '../math/spatial-index.js';
import type { Steps } from '../math/steps.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { young } from '../math/young.js';
import { ON_THE_LINE } from '../route/meeting.js';
import { pointAt, spansOfRoute, stationAt, type Span, type Station } from '../route/spans.js';
import type { RoutedPipe } from './built-pipe.js';

/** A pipe as the search for joints knows it. */
export interface Member {
  routed: RoutedPipe;
  /** Its place in the file, and the last pass that it was in. */
  order: number;
  pass: number;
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

const boundsRound = (from: Vec3, to: Vec3): Bounds => boundsAround(from, to, 2 * ON_THE_LINE);

const meet = (a: Vec3, b: Vec3): boolean => distance(a, b) < ON_THE_LINE;

function memberOf(routed: RoutedPipe): Member {
  const { centreline } = routed.route;
  const spans = spansOfRoute(centreline);
  const member: Member = young({ routed, order: 0, pass: 0, tips: [], straights: [] });
  for (const span of spans) {
    if (span.bend) continue;
    const to = pointAt(span, span.length);
    member.straights.push(young({ member, span, to, guests: new Set(), bounds: boundsRound(span.point, to) }));
  }
  for (const isStart of centreline.closed || spans.length === 0 ? [] : [true, false]) {
    const span = spans.at(isStart ? 0 : -1)!;
    const { point, forward, up } = stationAt(span, isStart ? 0 : span.length);
    const bounds = boundsRound(point, point);
    member.tips.push(young({ point, forward, up, member, span, isStart, mates: new Set(), hosts: new Set(), bounds }));
  }
  return member;
}

/** Which pipe ends lie on which other ends and straights. Only the pipes that changed are looked up again. */
export class Contacts {
  private readonly members = new Map<RoutedPipe, Member>();
  private readonly tips = new SpatialIndex<Tip>();
  private readonly straights = new SpatialIndex<Straight>();
  /** The tips that touch something, or once did. */
  private touching = new Set<Tip>();
  private pass = 0;

  /** The pipes that have a route, in file order. */
  *update(pipes: RoutedPipe[]): Steps<Member[]> {
    const pass = ++this.pass;
    // A small set whose items keep changing holds on to the old ones until V8's next full collection.
    this.touching = new Set(this.touching);
    const members: Member[] = [];
    const added: Member[] = [];
    for (let i = 0; i < pipes.length; i++) {
      const routed = pipes[i];
      let member = this.members.get(routed);
      if (!member) {
        if (routed.route.failure) continue;
        yield void added.push((member = memberOf(routed)));
      }
      member.order = members.push(member);
      member.pass = pass;
    }
    if (this.members.size + added.length > members.length)
      for (const member of this.members.values()) if (member.pass !== pass) this.remove(member);
    this.add(added);
    return members;
  }

  /** The ends that lie on another end or on a straight, in file order. */
  get joinedTips(): Tip[] {
    return [...this.touching]
      .filter(({ mates, hosts }) => mates.size + hosts.size > 0)
      .sort((a, b) => a.member.order - b.member.order || Number(b.isStart) - Number(a.isStart));
  }

  private add(members: Member[]): void {
    for (const { straights } of members)
      for (const straight of straights) for (const tip of this.tips.search(straight.bounds)) this.link(tip, straight);
    for (const member of members) {
      this.members.set(member.routed, member);
      for (const tip of member.tips) this.tips.add(tip);
      for (const straight of member.straights) this.straights.add(straight);
    }
    for (const { tips } of members) for (const tip of tips) this.findContacts(tip);
  }

  private findContacts(tip: Tip): void {
    for (const straight of this.straights.search(tip.bounds)) this.link(tip, straight);
    for (const mate of this.tips.search(tip.bounds)) {
      if (mate === tip || !meet(mate.point, tip.point)) continue;
      tip.mates.add(mate);
      mate.mates.add(tip);
      this.touching.add(tip).add(mate);
    }
  }

  private link(tip: Tip, straight: Straight): void {
    const { point } = tip;
    if (straight.span === tip.span || !meet(point, nearestOnSegment(straight.span.point, straight.to, point))) return;
    if (straight.member.tips.some((own) => meet(own.point, point))) return;
    tip.hosts.add(straight);
    straight.guests.add(tip);
    this.touching.add(tip);
  }

  private remove({ routed, tips, straights }: Member): void {
    this.members.delete(routed);
    for (const tip of tips) {
      this.tips.remove(tip);
      this.touching.delete(tip);
      for (const mate of tip.mates) mate.mates.delete(tip);
      for (const host of tip.hosts) host.guests.delete(tip);
    }
    for (const straight of straights) {
      this.straights.remove(straight);
      for (const guest of straight.guests) guest.hosts.delete(straight);
    }
  }
}
