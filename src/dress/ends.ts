import { dot, negate, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { Assembly, Jig, RESTING_GAP } from './assembly.js';
import { addBoltedPair, addNeck, flangeSize, isWelded } from './flanges.js';
import { stopJacket } from './jacket.js';
import { ductFrame, frameLip, glowingBand, socketSwell } from './joints.js';
import type { Layout } from './layout.js';
import type { Run, RunSpan } from './run.js';
import { jigOnSurface, slantOf } from './surface.js';

/**
 * Draws one way to end a pipe, in axes that start at the end and run into the pipe. Returns how far the fitting
 * reaches, and where the run begins inside it.
 */
type Ending = (jig: Jig, run: Run) => [reach: number, runFrom: number];

/** A pipe that leaves a surface more shallowly than this (about 10°) lies along it, and ends as a free one does. */
const SHALLOWEST_COSINE = 0.17;
/** Metres of setback below which an end counts as square to its surface. */
const SQUARE_SETBACK = 0.001;

const withJacket = (jig: Jig, run: Run, from: number, reach: number): ReturnType<Ending> => {
  const runFrom = stopJacket(jig, run, from, reach);
  return [Math.max(reach, runFrom + (runFrom - reach) / 5), runFrom];
};

const blindFlange: Ending = (jig, run) => {
  const size = flangeSize(run.pipe.diameter);
  const joint = size.nut + size.thickness;
  addBoltedPair(jig, run, size, joint, run.palette.body);
  addNeck(jig, run, joint + size.thickness);
  return withJacket(jig, run, joint, joint + size.thickness + size.neck);
};

const wallFlange: Ending = (jig, run) => {
  const { diameter, thickness, neck, nut, bolts } = flangeSize(run.pipe.diameter);
  jig.stack('collar', run.palette.body, diameter, 0, thickness);
  jig.stack(bolts, run.palette.hardware, diameter, thickness / 4, thickness + nut);
  addNeck(jig, run, thickness);
  return withJacket(jig, run, thickness / 2, thickness + neck);
};

/** A threaded socket with a plug in it. */
const plug: Ending = (jig, run) => {
  const bore = run.pipe.diameter;
  jig.stack('nut', run.palette.valve, 0.6 * bore, 0, 0.25 * bore);
  jig.stack('nut', run.palette.valve, 1.45 * bore, 0.25 * bore, 0.55 * bore);
  jig.stack('collar', run.palette.body, socketSwell(run) * bore, 0.55 * bore, 1.1 * bore);
  return withJacket(jig, run, 0.8 * bore, 1.1 * bore);
};

const terminal: Ending = (jig, run) => {
  const { size, palette } = run;
  jig.stack('collar', palette.valve, 1.85 * size, 0, 0.2 * size);
  jig.stack('bolts-8', palette.hardware, 1.85 * size, 0.05 * size, 0.3 * size);
  glowingBand(run).draw(jig.at([0, 0, 0.5 * size]));
  return [1.05 * size, 0.8 * size];
};

const dishedCap: Ending = (jig, run) => {
  const { size, palette, jacketed } = run;
  const swell = isWelded(run) || jacketed ? 1.04 : socketSwell(run);
  const finish = run.pipe.style === 'conduit' ? palette.valve : palette.skin;
  jig.stack('cap', finish, swell * size, 0.55 * size, 0);
  return [0.55 * size, 0.5 * size];
};

const escutcheon: Ending = (jig, { size, palette }) => {
  jig.stack('cover-plate', palette.hardware, size + Math.min(size, 0.04 + 0.3 * size), 0, 0.15 * size);
  return [0.15 * size, 0.05 * size];
};

const framedPlate: Ending = (jig, run) => {
  const frame = ductFrame(run);
  frame.draw(jig.at([0, 0, frame.half]));
  return [2 * frame.half, frame.half];
};

const plainPlate: Ending = (jig, run) => {
  const { section, palette } = run;
  const lip = frameLip(run);
  jig.put('box', palette.skin, [0, 0, lip / 2], [section.width + lip / 4, section.height + lip / 4, lip]);
  return [lip, lip / 2];
};

function endingsOf(run: Run, fitting: 'flange' | 'cap', onSurface: boolean): [string, Ending][] {
  const { section, pipe } = run;
  if (!section.round) {
    const plate: [string, Ending] = ['end plate', plainPlate];
    return fitting === 'flange' ? [['end frame', framedPlate], plate] : [plate];
  }
  const cap: [string, Ending] = onSurface ? ['cover plate', escutcheon] : ['cap', dishedCap];
  if (fitting === 'cap') return [cap];
  if (pipe.style === 'conduit') return [['terminal', terminal], cap];
  if (onSurface) return [['wall flange', wallFlange], cap];
  return [isWelded(run) ? ['blind flange', blindFlange] : ['plug', plug], cap];
}

/** One end of a run. */
interface End {
  span: RunSpan;
  isStart: boolean;
  inward: Vec3;
  surface?: Vec3;
}

function assemblyAt(name: string | undefined, { span, isStart, inward }: End): Jig {
  const assembly = new Assembly(name, span, isStart ? 0 : span.length, 0);
  return new Jig(assembly, assembly.station.point, inward, assembly.station.up);
}

function fromEnd({ span, isStart }: End, metres: number): [number, number] {
  return isStart ? [0, metres] : [span.length - metres, span.length];
}

/** The radius that holds the whole section. */
const outerRadius = ({ section, size }: Run): number =>
  (section.round ? size : Math.hypot(section.width, section.height)) / 2;

/** A boss that lies flat on a surface and swallows the end of a run that meets it at a slant. */
function boot(run: Run, end: End, normal: Vec3, withRim: boolean): Assembly {
  const { setback, bossRadius, bossHeight } = slantOf(end.inward, normal, outerRadius(run));
  const { assembly, origin, up } = assemblyAt('wall boot', end);
  const jig = jigOnSurface(assembly, origin, normal, up);
  const [width, height] = [2.15 * bossRadius, bossHeight + 0.15 * run.size];
  const finish = run.pipe.style === 'conduit' ? run.palette.valve : run.palette.skin;
  jig.stack('collar', finish, width, 0, height);
  if (withRim) {
    const rim = flangeSize(width);
    jig.stack('collar', finish, rim.diameter, 0, Math.min(rim.thickness, height / 2));
    jig.stack(rim.bolts, run.palette.hardware, rim.diameter, 0, Math.min(rim.thickness, height / 2) + rim.nut);
  }
  jig.encloseInCylinder(RESTING_GAP);
  const reach = setback + height / dot(end.inward, normal);
  assembly.stretch = fromEnd(end, Math.min(reach, end.span.length));
  assembly.gap = fromEnd(end, Math.min(setback, end.span.length));
  return assembly;
}

function fitEnding(layout: Layout, end: End, name: string, ending: Ending): boolean {
  const jig = assemblyAt(name, end);
  const { assembly } = jig;
  const [reach, runFrom] = ending(jig, layout.run);
  // A joint drawn as part of an ending has enclosed itself, but not so as to rest on a surface.
  [assembly.solids.length, assembly.enclosed] = [0, 0];
  if (layout.run.section.round) jig.encloseInCylinder(RESTING_GAP);
  else jig.encloseInBox(RESTING_GAP);
  [assembly.stretch, assembly.gap] = [fromEnd(end, reach), fromEnd(end, runFrom)];
  return layout.fit(assembly);
}

/** Shows the wall and bore of a run that is left open. It lies within the run, so it always fits. */
function openEnd(run: Run, end: End, setback: number): Assembly {
  const { pipe, section, palette, size } = run;
  const jig = assemblyAt(undefined, end);
  const { assembly } = jig;
  const depth = Math.min(size, (end.span.length - setback) / 2);
  const facingOut = jig.at([0, 0, setback + depth / 2], negate(jig.forward));
  const part = section.round ? 'mouth' : 'duct-mouth';
  const finish = pipe.style === 'conduit' ? palette.valve : palette.skin;
  if (pipe.style !== 'tray') facingOut.put(part, finish, [0, 0, 0], [section.width, section.height, depth]);
  assembly.stretch = fromEnd(end, setback);
  assembly.gap = assembly.stretch;
  return assembly;
}

function fitEnd(layout: Layout, end: End, fitting: Run['pipe']['endFitting']): void {
  const { run } = layout;
  const surface = end.surface && dot(end.surface, end.inward) > SHALLOWEST_COSINE ? end.surface : undefined;
  const setback = surface ? slantOf(end.inward, surface, outerRadius(run)).setback : 0;
  if (surface && setback > SQUARE_SETBACK) {
    if (fitting === 'flange' && layout.fit(boot(run, end, surface, true))) return;
    if (layout.fit(boot(run, end, surface, false))) return;
  } else if (fitting !== 'none') {
    if (endingsOf(run, fitting, !!surface).some(([name, ending]) => fitEnding(layout, end, name, ending))) return;
  }
  layout.fit(openEnd(run, end, Math.min(setback, 0.9 * end.span.length)));
}

export function fitEnds(layout: Layout): void {
  const { spans, line, pipe } = layout.run;
  if (line.closed || spans.length === 0) return;
  const [first, last] = [spans[0], spans.at(-1)!];
  const inward = negate(stationAt(last, last.length).forward);
  fitEnd(layout, { span: first, isStart: true, inward: first.forward, surface: line.startSurface }, pipe.startFitting);
  fitEnd(layout, { span: last, isStart: false, inward, surface: line.endSurface }, pipe.endFitting);
}
