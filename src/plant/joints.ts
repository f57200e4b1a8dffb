import { areAlike } from '../dress/connections.js';
import type { Arm, Fitting, FittingForm, Junction } from '../dress/junctions/junction.js';
import { makeFitting } from '../dress/junctions/make-fitting.js';
import { firstWhere } from '../dress/reservations.js';
import { isEqual } from '../math/equal.js';
import { transformPoint } from '../math/matrix.js';
import { memoize } from '../math/memoize.js';
import { clamp } from '../math/scalar.js';
import type { Steps } from '../math/steps.js';
import { distance, dot, negate, subtract, type Vec3 } from '../math/vec3.js';
import { BUILT_IN_ASSETS, type AssetLibrary } from '../parts/asset-library.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { hasSavedPieces } from '../project/run-kind.js';
import { ON_THE_LINE } from '../route/meeting.js';
import { groupSolids, type SolidGroup } from '../route/solid-index.js';
import type { Span } from '../route/spans.js';
import type { RoutedPipe } from './built-pipe.js';
import { Contacts, type Member, type Tip } from './contacts.js';

/** A junction with one form of its fitting. */
export interface Joint {
  fitting: Fitting;
  /** The arm of the pipe that draws the fitting and lists it. */
  bearer: Arm;
  groups: SolidGroup[];
}

/** A junction and the forms that it can take. It is the same object for as long as its point and its arms stay as they are. */
export interface JointForms extends Junction {
  standard: Joint;
  compact: () => Joint;
  /** The form that one of its pipes was baked with, which cannot change. */
  saved?: Joint;
}

/** Where a junction lies on one pipe. */
interface Stop {
  member: Member;
  span: Span;
  along: number;
  tip?: Tip;
}

/**
 * The owner of junction fittings in the index. It is no pipe's name, so a fitting also blocks the items of its own
 * pipes.
 */
const NO_PIPE = '';
/** Ends that leave a point the same way are copies of one pipe, and join nothing. */
const SAME_WAY = 0.9999;

const byPlace = (a: Stop, b: Stop): number =>
  a.member.order - b.member.order || a.span.distance + a.along - b.span.distance - b.along;

const outwardOf = ({ forward, isStart }: Tip): Vec3 => (isStart ? forward : negate(forward));

/** The junctions in file order, each as its first tip and its stops. */
function gather(joined: Tip[]): { first: Tip; stops: Stop[] }[] {
  const used = new Set<Tip>();
  const junctions = [];
  for (const first of joined) {
    if (used.has(first)) continue;
    const tips = [first];
    for (const mate of first.mates) if (!used.has(mate)) tips.push(mate);
    for (const tip of tips) used.add(tip);
    if (first.hosts.size === 0 && tips.every((tip) => dot(outwardOf(tip), outwardOf(first)) > SAME_WAY)) continue;
    const stops = tips.map(stopAtEnd);
    for (const { member, span } of first.hosts) {
      const along = clamp(dot(subtract(first.point, span.point), span.forward), 0, span.length);
      stops.push({ member, span, along, tip: undefined });
    }
    junctions.push({ first, stops: stops.sort(byPlace) });
  }
  return junctions;
}

function stopAtEnd(tip: Tip): Stop {
  const { member, span, isStart } = tip;
  return { member, span, along: isStart ? 0 : span.length, tip };
}

/** Two junctions on one straight share what lies between them, and a free end keeps half for its own fitting. */
function roomOf({ member, span, along }: Stop, way: 1 | -1, neighbours: number[]): number {
  if (span.bend) return 0;
  const next = way > 0 ? firstWhere(neighbours, (at) => at > along) : firstWhere(neighbours, (at) => at >= along) - 1;
  if (neighbours[next] !== undefined) return Math.abs(neighbours[next] - along) / 2;
  const endsHere = member.tips.some((tip) => tip.span === span && tip.isStart === way < 0);
  return (way > 0 ? span.length - along : along) / (endsHere ? 2 : 1);
}

function armOf(stop: Stop, way: 1 | -1, neighbours: number[]): Arm {
  const { member, span, along, tip } = stop;
  const { forward, up } = tip ?? span;
  return {
    pipe: member.routed.pipe,
    outward: way > 0 ? forward : negate(forward),
    up,
    way,
    isEnd: !!tip,
    distance: span.distance + along,
    room: roomOf(stop, way, neighbours),
  };
}

/** `places` has the metres along each span to its junctions, in order. */
function armsOf(stops: Stop[], places: Map<Span, number[]>): Arm[] {
  const arms: Arm[] = [];
  for (const stop of stops) {
    const neighbours = places.get(stop.span)!;
    if (!stop.tip?.isStart) arms.push(armOf(stop, -1, neighbours));
    if (stop.tip?.isStart !== false) arms.push(armOf(stop, 1, neighbours));
  }
  return arms;
}

/** All of a pipe but the points that a drag moves, which no fitting reads. */
const settingsOf = memoize((pipe: Pipe) => JSON.stringify({ ...pipe, start: null, end: null, via: null }));

const areSameArms = (a: Arm, b: Arm): boolean =>
  a.distance === b.distance &&
  a.room === b.room &&
  a.way === b.way &&
  a.isEnd === b.isEnd &&
  isEqual(a.outward, b.outward) &&
  isEqual(a.up, b.up) &&
  (a.pipe === b.pipe || settingsOf(a.pipe) === settingsOf(b.pipe));

/** Whether a baked pipe was saved with a fitting at this point. */
function wasBakedWith(pipe: Pipe, { items: [{ name, point }] }: Fitting): boolean {
  const isHere = (at: Vec3): boolean => distance(transformPoint(pipeToWorld(pipe), at), point) < ON_THE_LINE;
  return !!pipe.baked?.items.some((item) => item.name === name && isHere(item.at));
}

function jointOf({ point, arms }: Junction, form: FittingForm, assets: AssetLibrary): Joint {
  const fitting = makeFitting({ point, arms }, form, assets);
  const bearer =
    arms.find(({ pipe }) => wasBakedWith(pipe, fitting)) ??
    [fitting.lead, ...arms].find(({ pipe }) => !hasSavedPieces(pipe)) ??
    fitting.lead;
  return { fitting, bearer, groups: bearer.pipe.collision ? groupSolids(NO_PIPE, fitting.solids) : [] };
}

function formsOf(junction: Junction, assets: AssetLibrary): JointForms {
  const standard = jointOf(junction, 'standard', assets);
  let small: Joint | undefined;
  const compact = (): Joint => (small ??= jointOf(junction, 'compact', assets));
  const forms = junction.arms.some(({ pipe }) => hasSavedPieces(pipe)) ? [standard, compact()] : [];
  const saved = forms.find(({ bearer, fitting }) => wasBakedWith(bearer.pipe, fitting));
  return { point: junction.point, arms: junction.arms, standard, compact, saved };
}

/** Finds where pipes meet from their centrelines alone, so that routed, locked, baked and imported pipes all join alike. */
export class Joints {
  private readonly contacts = new Contacts();
  private known = new Map<Tip, JointForms>();

  constructor(private readonly assets = BUILT_IN_ASSETS) {}

  *update(pipes: RoutedPipe[]): Steps<JointForms[]> {
    yield* this.contacts.update(pipes);
    const junctions = gather(this.contacts.joinedTips);
    const places = new Map<Span, number[]>();
    for (const { stops } of junctions) {
      for (const { span, along } of stops) (places.get(span) ?? places.set(span, []).get(span)!).push(along);
    }
    for (const alongs of places.values()) alongs.sort((a, b) => a - b);

    const known = new Map<Tip, JointForms>();
    for (const { first, stops } of junctions) {
      const arms = armsOf(stops, places);
      let forms = this.known.get(first);
      if (!forms || !areAlike(forms.arms, arms, areSameArms))
        yield void (forms = formsOf({ point: first.point, arms }, this.assets));
      known.set(first, forms);
    }
    this.known = known;
    return [...known.values()];
  }
}
