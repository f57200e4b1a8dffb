import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import type { StyleShape } from '../project/styles.js';
import { Assembly, type Jig } from './assembly.js';
import { addBoltedPair, addNeck, flangeSize, isWelded } from './flanges.js';
import { directionsNear } from './hand/turns.js';
import { bandHalf, jacketStop, stopJacket } from './jacket.js';
import { fitInLine, kitPartsAt } from './kit/kit-equipment.js';
import type { Layout } from './layout.js';
import type { Mark, Marks } from './marks.js';
import type { Finish } from './piece.js';
import { isGentleBend, neighbour, type Run, type RunSpan } from './run.js';

/** One way to join two lengths. It is drawn about the jig's origin. */
export interface Joint {
  name?: string;
  /** Which of the types of a hand-placed flange it is. */
  type?: string;
  half: number;
  draw(jig: Jig): void;
}

/** The outside of a socket, in pipe diameters. */
export const socketSwell = ({ shape }: Run): number => (shape.joints === 'soldered' ? 1.12 : 1.18);

/** A socket that is moulded, or soldered. */
function addSocket(jig: Jig, run: Run, finish: Finish, half: number): void {
  jig.stack('collar', finish, socketSwell(run) * run.size, -half, half);
  if (run.shape.joints === 'soldered') jig.trim('solder');
  else if (run.shape.joints === 'glued') jig.trim('socket');
}

function flanged(run: Run): Joint {
  const size = flangeSize(run.pipe.diameter);
  const reach = size.thickness + size.neck;
  const draw = (jig: Jig): void => {
    addBoltedPair(jig, run, size, 0, run.palette.body);
    for (const way of [jig, jig.reversed()]) {
      addNeck(way, run, size.thickness);
      const bare = stopJacket(way, run, 0, reach);
      if (bare > 0) jig.assembly.gap = [jig.assembly.along - bare, jig.assembly.along + bare];
    }
  };
  return { name: 'flanged joint', type: 'bolted', half: reach + jacketStop(run), draw };
}

function coupling(run: Run): Joint {
  const { size, palette } = run;
  const half = Math.min(0.8 * size, 0.02 + 0.4 * size);
  const draw = (jig: Jig): void => {
    addSocket(jig, run, palette.skin, half);
    jig.stack('weld', palette.skin, (socketSwell(run) + 0.07) * size, -half / 6, half / 6);
    jig.trim('band');
  };
  return { name: 'coupling', type: 'coupling', half, draw };
}

/** A ring of light between two dark collars. */
export function glowingBand({ size, palette }: Run, half = 0.55 * size): Joint {
  const draw = (jig: Jig): void => {
    jig.stack('weld', palette.glow, 1.26 * size, -0.4 * half, 0.4 * half);
    for (const way of [jig, jig.reversed()]) {
      way.stack('collar', palette.valve, 1.34 * size, 0.25 * half, 0.6 * half);
      way.trim('vents');
      way.stack('hub', palette.valve, 1.24 * size, 0.6 * half, half);
    }
  };
  return { name: 'glowing band', type: 'band', half, draw };
}

/** How far a duct's frame stands out. */
export const frameLip = ({ size }: Run): number => Math.min(0.2 * size, clamp(0.08 * size, 0.025, 0.15));

/** Two angle frames with a gasket between them, bolted at the corners. */
export function ductFrame(run: Run): Joint {
  const { section, palette } = run;
  const lip = frameLip(run);
  const grown = (by: number, length: number): [number, number, number] => [
    section.width + by,
    section.height + by,
    length,
  ];
  const draw = (jig: Jig): void => {
    jig.put('box', palette.frame, [0, 0, 0], grown(0.35 * lip, 2.6 * lip));
    jig.trim('frame');
    jig.put('box', palette.rubber, [0, 0, 0], grown(1.9 * lip, 0.25 * lip));
    for (const side of [-1, 1]) {
      jig.put('box', palette.frame, [0, 0, side * 0.25 * lip], grown(2 * lip, 0.3 * lip));
      jig.trim('frame');
      for (const top of [-1, 1]) {
        const [x, y] = [(side * (section.width + lip)) / 2, (top * (section.height + lip)) / 2];
        jig.put('nut', palette.hardware, [x, y, 0], [0.5 * lip, 0.5 * lip, 1.25 * lip]);
      }
    }
  };
  return { name: 'duct frame', half: 1.3 * lip, draw };
}

function splicePlates({ section: { width, height }, palette }: Run): Joint {
  const half = Math.min(0.9 * height, 0.25);
  const bolt = Math.min(0.18 * height, half / 4);
  const draw = (jig: Jig): void => {
    for (const side of [-1, 1]) {
      const plate = jig.at([(side * width) / 2, 0, 0], jig.side, jig.up);
      plate.put('box', palette.body, [0, 0, -side * 0.2 * bolt], [2 * half, 0.8 * height, 0.8 * bolt]);
      plate.trim('splice');
      for (const x of [-0.7, -0.25, 0.25, 0.7]) {
        plate.put('nut', palette.hardware, [x * half, 0, side * 0.4 * bolt], [bolt, bolt, 0.4 * bolt]);
      }
    }
  };
  return { name: 'splice plate pair', half, draw };
}

function buttWeld({ size, palette }: Run): Joint {
  const half = Math.min(0.2 * size, 0.004 + 0.04 * size);
  const draw = (jig: Jig): void => {
    jig.stack('weld', palette.body, size + Math.min(0.13 * size, 0.9 * half), -half, half);
  };
  return { name: 'butt weld', type: 'weld', half, draw };
}

function elbowSocket(run: Run): Joint {
  const half = Math.min(0.35 * run.size, 0.01 + 0.18 * run.size);
  return { half, draw: (jig) => addSocket(jig, run, run.palette.body, half) };
}

const JOINTS: Record<StyleShape['joints'], (run: Run) => Joint> = {
  welded: flanged,
  soldered: coupling,
  glued: coupling,
  banded: glowingBand,
  framed: ductFrame,
  spliced: splicePlates,
};

const ROUND_JOINTS: Record<string, (run: Run) => Joint> = {
  bolted: flanged,
  coupling,
  weld: buttWeld,
  band: glowingBand,
};

const jointOf = (run: Run): Joint => JOINTS[run.shape.joints](run);

/** What joins an elbow to its straights. A bent pipe is in one piece, and a jacket hides the joint. */
function elbowJointOf(run: Run): Joint | undefined {
  const { elbowType, flangeEvery } = run.pipe;
  if (!run.section.round) return flangeEvery > 0 ? jointOf(run) : undefined;
  if (elbowType === 'bent' || run.jacketed) return undefined;
  if (run.shape.joints === 'banded') return flangeEvery > 0 ? glowingBand(run, 0.3 * run.size) : undefined;
  return isWelded(run) ? buttWeld(run) : elbowSocket(run);
}

/** Metres of bore up to which steel fittings are screwed rather than welded. */
const LARGEST_SCREWED = 0.065;

function rim(run: Run, name: string, finish: Finish, swell: number, half: number): Joint {
  const draw = (jig: Jig): void => {
    jig.stack('collar', finish, swell * run.size, -half, half);
    if (run.jacketed) jig.trim('band');
  };
  return { name, half, draw };
}

/** What joins a run to a junction's fitting. */
export function junctionJointOf(run: Run): Joint {
  const { section, shape, palette, size } = run;
  if (!section.round) return jointOf(run);
  if (run.jacketed) return rim(run, 'jacket band', palette.hardware, 1.045, bandHalf(run));
  if (shape.joints === 'banded') return glowingBand(run, 0.3 * size);
  if (!isWelded(run)) return rim(run, 'coupling', palette.body, socketSwell(run), elbowSocket(run).half);
  return size > LARGEST_SCREWED ? buttWeld(run) : rim(run, 'coupling', palette.body, 1.3, 0.2 * size);
}

function assemble(run: Run, joint: Joint, span: RunSpan, along: number, top?: Vec3): Assembly {
  const assembly = new Assembly(run, joint.name, span, along, joint.half);
  assembly.type = joint.type;
  assembly.toward = top;
  const jig = assembly.jig(top);
  joint.draw(jig);
  jig.enclose(run.section);
  return assembly;
}

export function fitElbowJoints(layout: Layout): void {
  const { run } = layout;
  const joint = elbowJointOf(run);
  if (!joint) return;
  for (const span of run.straights) {
    for (const step of [-1, 1] as const) {
      const elbow = neighbour(run, span, step);
      if (!elbow?.bend || isGentleBend(elbow)) continue;
      const assembly = assemble(run, joint, span, step < 0 ? joint.half : span.length - joint.half);
      assembly.hosts.push(elbow);
      // A weld or a socket is part of its elbow.
      if (!run.section.round || joint.type === 'band') assembly.kind = 'elbowJoint';
      layout.fit(assembly);
    }
  }
}

/** Fits a joint at each mark, with some plain pipe on each side so that it does not crowd its neighbours. */
function fitEvery(layout: Layout, marks: Marks, joint: Joint, spacing: number, phase: number): Assembly[] {
  const half = joint.half + Math.min(layout.run.size, spacing / 5);
  const limits = { half, range: Math.min(spacing / 2, 1 + 4 * half) };
  return marks
    .every(spacing, phase)
    .map((mark) => layout.fitNear(mark, limits, (along) => [assemble(layout.run, joint, mark.span, along)]))
    .filter((assembly) => assembly !== undefined);
}

export function fitJoints(layout: Layout, marks: Marks): void {
  const { run } = layout;
  for (const assembly of fitEvery(layout, marks, jointOf(run), run.pipe.flangeEvery, 0.62)) assembly.kind = 'flange';
}

/** Fits one joint of the type or kit part that a mark asks for, or else of the run's own. */
export function fitJointAt(layout: Layout, mark: Mark, range: number): Assembly | undefined {
  const { run } = layout;
  const { span, look: { type, turn } = {} } = mark;
  const { round } = run.section;
  const tops = round && turn !== undefined ? directionsNear(run.pipe, span.forward, turn) : [];
  const parts = kitPartsAt(run, 'in-line', mark);
  const joint = round && type ? ROUND_JOINTS[type](run) : jointOf(run);
  const assembly =
    parts.length > 0
      ? fitInLine(layout, mark, range, parts, tops)
      : layout.fitNear(mark, { half: joint.half, range }, (along) => [assemble(run, joint, span, along, tops.at(0))]);
  if (assembly) assembly.kind = 'flange';
  return assembly;
}

export function fitWelds(layout: Layout, marks: Marks): void {
  const { run } = layout;
  if (isWelded(run) && !run.jacketed) fitEvery(layout, marks, buttWeld(run), run.pipe.weldEvery, 0.2);
}
