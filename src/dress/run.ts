import type { Kit } from '../kit/kit.js';
import { advance, cross, distance, dot, negate, subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import { young } from '../math/young.js';
import { BUILT_IN_ASSETS, type AssetLibrary } from '../parts/asset-library.js';
import type { Pipe } from '../project/pipe.js';
import { bodySectionOf, isJacketed, type Section } from '../project/section.js';
import { shapeOf, type StyleShape } from '../project/styles.js';
import type { Centreline } from '../route/centreline.js';
import { spansOfRoute, stationAt, type Span, type Station } from '../route/spans.js';
import { spread } from './hull.js';
import { paletteOf, type Palette } from './palette.js';

export interface RunSpan extends Span {
  index: number;
}

/** What every kind of fitting needs to know about the pipe. */
export interface Run {
  pipe: Pipe;
  line: Centreline;
  shape: StyleShape;
  section: Section;
  /** The larger side of the section. */
  size: number;
  jacketed: boolean;
  palette: Palette;
  assets: AssetLibrary;
  kit?: Kit;
  spans: RunSpan[];
  straights: RunSpan[];
  length: number;
}

export const DOWN: Vec3 = [0, -1, 0];

/** The most that a level run rises in a metre; drains fall by less. */
const LEVEL_RISE = 0.3;
/** A run that rises by more is a riser: a little over 45°. */
const RISER_RISE = 0.72;

export const isLevel = ({ forward }: Station): boolean => Math.abs(forward[1]) < LEVEL_RISE;
export const isRiser = ({ forward }: Station): boolean => Math.abs(forward[1]) > RISER_RISE;

/** A bend of under 15° is made in the pipe itself. It is no elbow, so it needs no joints or supports of its own. */
export const isGentleBend = ({ bend }: Span): boolean => !!bend && bend.angle < Math.PI / 12;

/** The top of a straight. A vertical one has none, so it keeps its own axes, which follow the walls that it came along. */
export const topOf = ({ forward, up }: Station): Vec3 => (Math.abs(forward[1]) > 0.9999 ? up : uprightTo(forward));

/** `up`, the two sides, and down. */
export function quarterTurns(forward: Vec3, up: Vec3): Vec3[] {
  const side = cross(up, forward);
  return [up, side, negate(side), negate(up)];
}

/** The `up` that turns a round span's underside down. Whole quarter turns keep its rings on those of its neighbours. */
function uprightRoll(span: Span): Vec3 {
  const { forward, up } = span.bend ? stationAt(span, span.length / 2) : span;
  const top = Math.round(up[1] * 1e6);
  const side = Math.round(cross(up, forward)[1] * 1e6);
  if (top >= Math.abs(side)) return span.up;
  return quarterTurns(span.forward, span.up)[Math.abs(side) < -top ? 3 : side > 0 ? 1 : 2];
}

/** All are made here, so that V8 gives them one class. */
export function runSpanOf(span: Span, index: number): RunSpan {
  const { point, forward, up, distance, length, corner, bend } = span;
  return { point, forward, up, distance, length, corner, bend, index };
}

export function runOf(pipe: Pipe, line: Centreline, assets = BUILT_IN_ASSETS): Run {
  const section = bodySectionOf(pipe);
  const kit = assets.kits.get(pipe.kit);
  const mayRoll = section.round && pipe.sides < 3 && !pipe.kitRoom;
  const spans = spansOfRoute(line).map(runSpanOf);
  if (mayRoll) for (const span of spans) span.up = uprightRoll(span);
  return young({
    pipe,
    line,
    shape: shapeOf(pipe),
    section,
    size: Math.max(section.width, section.height),
    jacketed: isJacketed(pipe),
    palette: paletteOf(pipe, kit),
    kit,
    assets,
    spans,
    straights: spans.filter(({ bend }) => !bend),
    length: spans.reduce((total, span) => total + span.length, 0),
  });
}

/** The span that is `step` places on, if the run goes that far. */
export function neighbour({ spans, line }: Run, { index }: RunSpan, step: -1 | 1): RunSpan | undefined {
  if (line.closed) return spans[(index + step + spans.length) % spans.length];
  return index + step < 0 ? undefined : spans.at(index + step);
}

export interface Place {
  span: RunSpan;
  /** Metres into the span. */
  along: number;
}

/** The nearest place to a point on each straight, nearest first. `away` is how far the point is from it. */
export function placesNear({ straights }: Run, point: Vec3): (Place & { away: number })[] {
  const places = straights.map((span) => {
    const along = Math.min(span.length, Math.max(0, dot(subtract(point, span.point), span.forward)));
    return { span, along, away: distance(point, advance(span.point, span.forward, along)) };
  });
  return places.sort((a, b) => a.away - b.away);
}

/** How far the section reaches from the centreline in a direction square to it. */
export const reachToward = (section: Section, station: Station, direction: Vec3): number =>
  section.round ? section.width / 2 : spread(station, section, direction);
