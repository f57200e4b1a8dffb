import { boundsOfPoints, expand } from '../math/bounds.js';
import { frame, invert, transformDirection, transformPoint } from '../math/matrix.js';
import { clamp } from '../math/scalar.js';
import { advance, dot, length, lerp, negate, normalize, reject, subtract, type Vec3 } from '../math/vec3.js';
import { SQUARE } from '../parts/profiles.js';
import { isLadder } from '../project/styles.js';
import { straightSolid } from '../route/run-solids.js';
import { stationAt } from '../route/spans.js';
import { Assembly, BACK_DEPTH, Jig, RESTING_GAP, STANDOFF } from './assembly.js';
import { endingsOf, type Ending } from './end-fittings.js';
import { endPiecesOf, isEndPiece, standOffOf, type EndPiece } from './end-pieces.js';
import { flangeSize } from './flanges.js';
import { frameLip } from './joints.js';
import type { Take } from './junctions/junction.js';
import { kitEndings } from './kit/kit-ends.js';
import { isKitRun } from './kit/kit-pieces.js';
import type { Layout } from './layout.js';
import type { PlainEnd } from './piece.js';
import type { Interval } from './reservations.js';
import { reachToward, type Run, type RunSpan } from './run.js';
import { jigOnSurface, slantOf, type Slant } from './slant.js';
import { isClear } from './surroundings.js';

/** A pipe that leaves a surface more shallowly than this (about 10°) lies along it, and ends as a free one does. */
const SHALLOWEST_COSINE = 0.17;
/** Metres of setback below which an end counts as square to its surface. */
const SQUARE_SETBACK = 0.001;
/** The largest share of its first span by which a run may be cut back. */
const MAX_SETBACK = 0.9;
/** Metres either side of an end in which its surface is looked for. */
const SURFACE_PLAY = 0.035;
/** The sizes of spigot to try, as shares of the run's section. */
const SPIGOT_SIZES = [0.8, 0.6, 0.4, 0.2];

/** One end of a run. */
interface End {
  span: RunSpan;
  isStart: boolean;
  inward: Vec3;
  surface?: Vec3;
  /** Metres inward to where a piece on that surface begins; an end may be a little off it. */
  lift: number;
}

function assemblyAt(run: Run, name: string | undefined, { span, isStart, inward, lift }: End): Jig {
  const assembly = new Assembly(run, name, span, isStart ? 0 : span.length, 0);
  assembly.id = isStart ? 'start' : 'end';
  return new Jig(assembly, advance(assembly.station.point, inward, lift), inward, assembly.station.up);
}

/** The stretch from the end to `metres` past its surface. */
function fromEnd({ span, isStart, lift }: End, metres: number, mostOfSpan = Infinity): Interval {
  const length = clamp(lift + metres, 0, mostOfSpan * span.length);
  return isStart ? [0, length] : [span.length - length, span.length];
}

/** How a run's end meets a surface. */
function slantAt({ section }: Run, end: End, normal: Vec3): Slant {
  const downhill = reject(normal, end.inward);
  const station = stationAt(end.span, end.isStart ? 0 : end.span.length);
  return slantOf(end.inward, normal, length(downhill) > 0 ? reachToward(section, station, normalize(downhill)) : 0);
}

function addRoundBoot(jig: Jig, run: Run, width: number, height: number, withRim: boolean): void {
  const finish = run.palette.casting;
  jig.stack('collar', finish, width, 0, height);
  if (withRim) {
    const rim = flangeSize(width);
    const thickness = Math.min(rim.thickness, height / 2);
    jig.stack('collar', finish, rim.diameter, 0, thickness);
    jig.stack(rim.bolts, run.palette.hardware, rim.diameter, thickness / 4, thickness + rim.nut);
  }
  jig.encloseInCylinder(BACK_DEPTH);
}

/** A box round the run's corners, from its square end up to `height`. */
function addBoxBoot(jig: Jig, run: Run, end: Jig, height: number, withRim: boolean): void {
  const { section, palette } = run;
  const toJig = invert(frame(jig.origin, jig.forward, jig.up));
  const way = transformDirection(toJig, end.forward);
  const corners = SQUARE.flatMap(([x, y]) => {
    const corner = transformPoint(toJig, end.point(x * section.width, y * section.height, 0));
    return [corner, advance(corner, way, (height - corner[2]) / way[2])];
  });
  const lip = frameLip(run);
  const { min, max } = expand(boundsOfPoints(corners), lip / 4);
  const [[x, y], [width, depth]] = [lerp(min, max, 0.5), subtract(max, min)];
  jig.put('box', palette.skin, [x, y, height / 2], [width, depth, height]);
  if (withRim) jig.put('box', palette.frame, [x, y, lip / 6], [width + 2 * lip, depth + 2 * lip, lip / 3]);
  jig.encloseInBox(BACK_DEPTH);
}

/** A boss that lies flat on a surface and hides the end of a run that meets it at a slant. */
function boot(run: Run, end: End, normal: Vec3, withRim: boolean): Assembly {
  const { setback, bossRadius, bossHeight } = slantAt(run, end, normal);
  const alongRun = assemblyAt(run, 'wall boot', end);
  const { assembly, origin, up } = alongRun;
  const jig = jigOnSurface(assembly, origin, normal, up);
  const height = bossHeight + 0.12 * run.size;
  if (run.section.round) addRoundBoot(jig, run, 2.15 * bossRadius, height, withRim);
  else addBoxBoot(jig, run, alongRun.at([0, 0, setback]), height, withRim);
  const reach = setback + height / dot(end.inward, normal);
  assembly.stretch = fromEnd(end, reach, 1);
  assembly.gap = fromEnd(end, setback, MAX_SETBACK);
  return assembly;
}

function fitEnding(layout: Layout, end: End, name: string, ending: Ending): boolean {
  const jig = assemblyAt(layout.run, name, end);
  const { assembly } = jig;
  const [reach, runFrom] = ending(jig, layout.run);
  if (assembly.enclosed < assembly.pieces.length) jig.enclose(layout.run.section, end.surface && BACK_DEPTH);
  [assembly.stretch, assembly.gap] = [fromEnd(end, reach), fromEnd(end, runFrom)];
  return layout.fit(assembly);
}

/** Shows the wall and bore of a run that is left open. It lies within the run, so it always fits. */
function openEnd(run: Run, end: End): Assembly {
  const { pipe, section, palette, size } = run;
  const jig = assemblyAt(run, undefined, end);
  const { assembly } = jig;
  // A deep bore would come through the wall of a bend.
  const depth = Math.min(end.span.bend ? size / 10 : size, (end.span.length - end.lift) / 3);
  const facingOut = jig.at([0, 0, depth / 2], negate(jig.forward));
  const part = section.round ? 'mouth' : 'duct-mouth';
  if (!isLadder(pipe) && !isKitRun(run))
    facingOut.put(part, palette.casting, [0, 0, 0], [section.width, section.height, depth]);
  [assembly.stretch, assembly.gap] = [fromEnd(end, depth), fromEnd(end, 0)];
  return assembly;
}

/** Metres from the end at which the bare run first clears a bump or panel. Undefined if nothing is in its way. */
function liftOverObstacle({ run, surroundings }: Layout, end: End, setback: number): number | undefined {
  const { span, isStart, inward, surface } = end;
  if (span.bend) return undefined;
  const { section } = run;
  const { point } = stationAt(span, isStart ? 0 : span.length);
  let blocked = Math.max(0, end.lift) + setback + BACK_DEPTH;
  // A route lets its end sink into a surface by a quarter of its section. Beyond that, the route has been checked.
  const deepest = Math.min(section.width, section.height) / 2 / Math.max(dot(surface ?? inward, inward), 0.3);
  let clear = Math.min(blocked + deepest, MAX_SETBACK * span.length);
  const far = advance(point, inward, clear + RESTING_GAP);
  const isClearFrom = (lift: number): boolean =>
    isClear(surroundings, straightSolid(advance(point, inward, lift), far, span.up, section, 0));
  if (clear <= blocked || isClearFrom(blocked) || !isClearFrom(clear)) return undefined;
  while (clear - blocked > BACK_DEPTH) {
    const middle = (blocked + clear) / 2;
    if (isClearFrom(middle)) clear = middle;
    else blocked = middle;
  }
  return clear + STANDOFF;
}

/** Bridges the gap to the surface from a run that stops `lift` short of it, with the widest spigot that has room. */
function fitSpigot(layout: Layout, end: End, setback: number, lift: number): void {
  const { run } = layout;
  const { round, width, height } = run.section;
  if (isLadder(run.pipe)) return;
  SPIGOT_SIZES.some((share) => {
    const jig = assemblyAt(run, undefined, end);
    const [from, to] = [share * setback, lift - end.lift];
    if (to - from < 2 * RESTING_GAP) return false;
    jig.put(
      round ? 'cylinder' : 'box',
      run.palette.casting,
      [0, 0, (from + to) / 2],
      [share * width, share * height, to - from],
    );
    jig.enclose(run.section, from + BACK_DEPTH);
    return layout.fit(jig.assembly);
  });
}

/** The surface that an end stands on. One that the pipe only grazes does not count. */
const surfaceOf = ({ surface, inward }: End): Vec3 | undefined =>
  surface && dot(surface, inward) > SHALLOWEST_COSINE ? surface : undefined;

/** The shares of its usual distance from a surface at which an outlet is tried, for a straight that is short. */
const STAND_OFFS = [1, 0.6, 0.3, 0.1];

function fitEndPiece(layout: Layout, end: End, piece: EndPiece): boolean {
  const { run } = layout;
  if (end.span.bend) return false;
  const surface = surfaceOf(end);
  const fitAt = (lift: number, isMounted: boolean): boolean => {
    const place = { ...end, lift };
    const ofKit = isMounted ? [] : kitEndings(run, piece, end.isStart);
    const pieces = endPiecesOf(layout, assemblyAt(run, undefined, place), piece, isMounted);
    return [...ofKit, ...pieces].some(([name, ending]) => fitEnding(layout, place, name, ending));
  };
  if (!surface) return fitAt(liftOverObstacle(layout, end, 0) ?? end.lift, false);
  const lift = end.lift + slantAt(run, end, surface).setback;
  if (lift - end.lift <= SQUARE_SETBACK && fitAt(end.lift, true)) return true;
  return STAND_OFFS.some((share) => fitAt(lift + share * standOffOf(run, piece), false));
}

function fitPlainEnd(layout: Layout, onSurface: End, fitting: 'flange' | 'cap' | 'none'): void {
  const { run } = layout;
  const { span } = onSurface;
  const surface = surfaceOf(onSurface);
  const setback = surface ? slantAt(run, onSurface, surface).setback : 0;
  const raised = liftOverObstacle(layout, onSurface, setback);
  const isSlanted = surface && setback > SQUARE_SETBACK;
  if (isSlanted && raised === undefined) {
    if (fitting === 'flange' && layout.fit(boot(run, onSurface, surface, true))) return;
    if (layout.fit(boot(run, onSurface, surface, false))) return;
  }
  const lift = raised ?? Math.min(onSurface.lift + (isSlanted ? setback : 0), MAX_SETBACK * span.length);
  if (surface) fitSpigot(layout, onSurface, setback, lift);
  const end = { ...onSurface, lift };
  const ofKit = surface || span.bend ? [] : kitEndings(run, fitting, end.isStart);
  if (ofKit.some(([name, ending]) => fitEnding(layout, end, name, ending))) return;
  // Only the smallest end fitting can close a run that ends in a bend.

  const endings = fitting === 'none' ? [] : endingsOf(run, fitting, !!surface).slice(span.bend ? -1 : 0);
  if (endings.some(([name, ending]) => fitEnding(layout, end, name, ending))) return;
  layout.fit(openEnd(run, { ...end, lift: Math.max(0, lift) }));
}

function endAt({ surroundings }: Layout, span: RunSpan, isStart: boolean, surface: Vec3 | undefined): End {
  const { point, forward } = stationAt(span, isStart ? 0 : span.length);
  const inward = isStart ? forward : negate(forward);
  const hit =
    surface && surroundings.findSurface(advance(point, inward, SURFACE_PLAY), advance(point, inward, -SURFACE_PLAY));
  const lift = surface ? Math.min(STANDOFF + SURFACE_PLAY - (hit?.distance ?? SURFACE_PLAY), span.length / 2) : 0;
  return { span, isStart, inward, surface: hit?.normal ?? surface, lift };
}

/** Closes both ends, except at a junction, which has its own fitting. Returns those whose end piece became a cap. */
export function fitEnds(layout: Layout, takes: Take[]): PlainEnd[] {
  const { spans, line, pipe } = layout.run;
  if (line.closed || spans.length === 0) return [];
  return (['start', 'end'] as const).flatMap((name) => {
    const [isStart, asked] = [name === 'start', pipe[`${name}Fitting`]];
    if (takes.some(({ arm }) => arm.isEnd && arm.way === (isStart ? 1 : -1))) return [];
    const end = endAt(layout, spans.at(isStart ? 0 : -1)!, isStart, line[`${name}Surface`]);
    if (isEndPiece(asked) && fitEndPiece(layout, end, asked)) return [];
    fitPlainEnd(layout, end, isEndPiece(asked) ? 'cap' : asked);
    return isEndPiece(asked) ? { end: name, point: line.points.at(isStart ? 0 : -1)! } : [];
  });
}
