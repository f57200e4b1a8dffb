// What a run can end in, besides a flange or a cap. Each is drawn in axes that start at the end and run into the pipe.
import { clamp } from '../math/scalar.js';
import { advance, dot, negate, rotateAbout, type Vec3 } from '../math/vec3.js';
import { TORN } from '../parts/torn-shapes.js';
import type { Pipe } from '../project/pipe.js';
import { isLadder } from '../project/styles.js';
import { BACK_DEPTH, RESTING_GAP, STANDOFF, type Jig } from './assembly.js';
import { endingsOf, withJacket, type Ending } from './end-fittings.js';
import { frameLip } from './joints.js';
import type { Layout } from './layout.js';
import type { Finish } from './piece.js';
import { quarterTurns, reachToward, topOf, type Run } from './run.js';

export type EndPiece = Exclude<Pipe['endFitting'], 'flange' | 'cap' | 'none'>;

const OPEN_RUN = 'a duct or a round pipe, and a straight with room for it';
const ROUND_RUN = 'a round pipe, and a straight with room for it';

/** What each piece asks of its pipe and its place, to end a sentence. */
export const END_PIECE_NEEDS: Record<EndPiece, string> = {
  grille: OPEN_RUN,
  diffuser: OPEN_RUN,
  broken: OPEN_RUN,
  'sprinkler-head': ROUND_RUN,
  tap: ROUND_RUN,
  'floor-drain': 'a round pipe that ends square on a flat surface, or just over one, with room for the grate',
  'electrical-box': 'a straight with room for it',
};

export const isEndPiece = (fitting: Pipe['endFitting']): fitting is EndPiece => fitting in END_PIECE_NEEDS;

/** Metres by which a piece that needs open air stops short of the surface that its end is on. */
export const standOffOf = ({ size }: Run, piece: EndPiece): number =>
  piece === 'tap' || piece === 'sprinkler-head' ? 0.4 : piece === 'electrical-box' ? 0.1 : 0.15 + size;

/** Metres. A tap or a sprinkler head is no larger than this, and a wider pipe is reduced to it. */
const LARGEST_OUTLET = 0.035;
/** Metres beyond an open end within which its drain looks for a floor. */
const DRAIN_DROP = 0.6;
/** Metres within which an end piece turns its back on a wall. */
const NEAR_WALL = 1.5;
/** The most metres by which an electrical box is made deeper to reach its wall. */
const BOX_STRETCH = 0.2;
/** The length of a torn end, in bores. */
const TORN_LENGTH = 1.4;
const BULB = '#b5261e';

/** A plate in the shape of the section, `grown` metres wider. */
function slab(jig: Jig, { section }: Run, finish: Finish, grown: number, from: number, to: number): void {
  const size: Vec3 = [section.width + grown, section.height + grown, to - from];
  jig.put(section.round ? 'cylinder' : 'box', finish, [0, 0, (from + to) / 2], size);
}

const grille: Ending = (end, run) => {
  const { section, palette, size } = run;
  const jig = section.round ? end.at([0, 0, 0], end.forward, topOf(end.assembly.station)) : end;
  const [lip, depth] = [frameLip(run), 0.14 * size];
  const [width, height] = [section.width + 2 * lip, section.height + 2 * lip];
  slab(jig, run, palette.frame, 2 * lip, depth, 1.2 * depth);
  if (section.round) {
    jig.stack('rod', palette.frame, width, 0, depth);
    jig.stack('mouth', palette.frame, width, depth, 0);
  } else {
    for (const side of [-1, 1]) {
      jig.put('box', palette.frame, [(side * (width - lip)) / 2, 0, depth / 2], [lip, section.height, depth]);
      jig.put('box', palette.frame, [0, (side * (height - lip)) / 2, depth / 2], [width, lip, depth]);
    }
  }
  slab(jig, run, palette.rubber, section.round ? 0.86 * width - section.width : lip, 0.8 * depth, 0.9 * depth);
  const count = clamp(Math.round(height / 0.05), 3, 9);
  const opening = section.round ? 0.86 * height : section.height;
  const [facing, top] = [jig.forward, jig.up].map((axis) => rotateAbout(axis, jig.side, 0.5));
  const blade = Math.min((0.65 * opening) / count, 1.2 * depth);
  for (let i = 0; i < count; i++) {
    const y = ((i + 0.5) / count - 0.5) * opening;
    const length = section.round ? 2 * Math.sqrt((opening / 2) ** 2 - y ** 2) : section.width + lip;
    jig.at([0, y, 0.4 * depth], facing, top).put('box', palette.frame, [0, 0, 0], [length, blade, depth / 12]);
  }
  return [1.2 * depth, 1.1 * depth];
};

/** Stepped cones with dark slots between them, on a shallow plenum. */
const diffuser: Ending = (jig, run) => {
  const { section, palette, size } = run;
  const narrowest = Math.min(section.width, section.height);
  const step = 0.02 * size;
  const rings = [-0.72, -0.52, -0.32, -0.12, 0.08, 0.28, 0.55];
  rings.forEach((grown, i) =>
    slab(jig, run, i % 2 ? palette.rubber : palette.frame, grown * narrowest, i * step, (i + 1) * step),
  );
  slab(jig, run, palette.skin, 0.3 * narrowest, rings.length * step, 0.35 * size);
  return [0.35 * size, 0.3 * size];
};

/** Joins the pipe, by a socket or a cone, to an outlet of a smaller `bore` whose thread ends at `z`. */
function addAdapter(jig: Jig, run: Run, finish: Finish, bore: number, z: number): ReturnType<Ending> {
  const { diameter } = run.pipe;
  const cone = diameter > 1.3 * bore ? 0.5 * diameter : 0;
  if (cone > 0) jig.stack('reducer', finish, 1.12 * diameter, z + cone, z);
  const socket = z + cone + Math.min(0.7 * diameter, 0.03);
  jig.stack('collar', finish, Math.max(1.14 * diameter, diameter + 0.007), z + cone, socket);
  return withJacket(jig, run, (z + cone + socket) / 2, socket);
}

/** A deflector on two arms, with a red bulb between them. */
const sprinklerHead: Ending = (jig, run) => {
  const { palette, pipe } = run;
  const unit = Math.min(1.1 * pipe.diameter, LARGEST_OUTLET);
  jig.stack('cylinder', palette.brass, 1.4 * unit, 0, 0.06 * unit);
  jig.stack('rod', palette.brass, 0.4 * unit, 0.06 * unit, 0.25 * unit);
  jig.stack('rod', { ...palette.handle, color: BULB }, 0.2 * unit, 0.25 * unit, 1.1 * unit);
  for (const side of [-1, 1]) {
    const arm = jig.at([side * 0.28 * unit, 0, 0.6 * unit], rotateAbout(jig.forward, jig.up, side * 0.2));
    arm.put('box', palette.brass, [0, 0, 0], [0.12 * unit, 0.2 * unit, 1.1 * unit]);
  }
  jig.stack('collar', palette.brass, unit, 1.1 * unit, 1.5 * unit);
  return addAdapter(jig, run, palette.body, unit, 1.5 * unit);
};

/** A framed grate on a surface that lies `drop` beyond the end. The pipe stops short of it, as a drain needs an air gap. */
const floorDrain =
  (drop: number): Ending =>
  (jig, run) => {
    const { palette, pipe } = run;
    const bore = pipe.diameter;
    const width = 0.12 + 1.8 * bore;
    const [thickness, rim] = [0.025 * width, 0.09 * width];
    const grate = jig.at([0, 0, -drop]);
    grate.put('box', palette.rubber, [0, 0, thickness / 6], [width - rim, width - rim, thickness / 3]);
    const bar = (x: number, y: number, across: number, along: number, height = thickness): void =>
      grate.put('box', palette.hardware, [x, y, height / 2], [across, along, height]);
    for (const side of [-1, 1]) {
      bar((side * (width - rim)) / 2, 0, rim, width - 2 * rim);
      bar(0, (side * (width - rim)) / 2, width, rim);
    }
    for (let i = -2; i <= 2; i++) bar(0.145 * i * width, 0, 0.06 * width, width - rim, 0.85 * thickness);
    bar(0, 0, width - rim, 0.06 * width, 0.7 * thickness);
    grate.encloseInBox(BACK_DEPTH);
    const gap = Math.max(0, thickness + 0.03 + 0.4 * bore - drop);
    jig.stack('rod', palette.body, 1.15 * bore, gap, gap + 0.6 * bore);
    jig.stack('mouth', palette.body, 1.15 * bore, gap + 0.5 * bore, gap);
    jig.stack('cylinder', palette.body, 1.15 * bore, gap + 0.6 * bore, gap + 0.65 * bore);
    const lengths = withJacket(jig, run, gap + 0.62 * bore, gap + 0.65 * bore);
    jig.encloseInCylinder();
    return lengths;
  };

/** A bib tap. It points along a level pipe, and toward `facing` from an upright one. */
const tap =
  (facing: Vec3): Ending =>
  (jig, run) => {
    const { palette, pipe } = run;
    const bore = Math.min(pipe.diameter, LARGEST_OUTLET);
    const isUpright = Math.abs(jig.forward[1]) > 0.7;

    const root = (isUpright ? 0.75 : 4.8) * bore;
    const [out, top] = isUpright
      ? [facing, jig.forward[1] > 0 ? jig.forward : negate(jig.forward)]
      : [negate(jig.forward), topOf(jig.assembly.station)];
    if (isUpright) jig.stack('ball', palette.brass, 1.3 * bore, 0.1 * bore, 1.4 * bore);
    jig.stack('rod', palette.brass, 0.9 * bore, root, root + 0.7 * bore);
    const lengths = addAdapter(jig, run, pipe.diameter > bore ? palette.body : palette.brass, bore, root + 0.7 * bore);
    jig.encloseInCylinder();
    // The handwheel of a tap that hangs from a wide pipe must clear that pipe.
    const neck = isUpright ? Math.max(0, 0.6 * run.size - 0.8 * bore) : 0;
    const body = jig.at([0, 0, root], out, top).at([0, 0, neck]);
    body.stack('rod', palette.brass, 0.9 * bore, -neck, 3.7 * bore);
    body.stack('ball', palette.brass, 1.5 * bore, 1.45 * bore, 2.95 * bore);
    body.stack('ball', palette.brass, 0.92 * bore, 3.24 * bore, 4.16 * bore);
    const stem = body.at([0, 0, 2.2 * bore]).branch();
    stem.stack('collar', palette.brass, 0.95 * bore, 0.5 * bore, 1.2 * bore);
    stem.stack('rod', palette.brass, 0.3 * bore, 1.2 * bore, 2 * bore);
    stem.put('handwheel', palette.handle, [0, 0, 2 * bore], [2.2 * bore, 2.2 * bore, 2.2 * bore]);
    const [way, back] = [negate(top), out].map((axis) => rotateAbout(axis, body.side, -0.35));
    const spout = body.at([0, 0, 3.7 * bore], way, back);
    spout.stack('rod', palette.brass, 0.9 * bore, 0, 1.6 * bore);
    spout.stack('mouth', palette.brass, 0.9 * bore, 1.2 * bore, 1.6 * bore);
    body.encloseInBox();
    return lengths;
  };

/** A lid on a gasket, with hinges, a hazard strip and an isolator. The jig is on the box's face, with Y upward. */
function addLid(lid: Jig, { palette }: Run, width: number, height: number, hasSwitch: boolean): void {
  const unit = 0.04 * Math.min(width, height, 0.3);
  lid.put('box', palette.rubber, [0, 0, unit / 4], [width - 2 * unit, height - 2 * unit, unit / 2]);
  lid.put('box', palette.hardware, [0, 0, 1.25 * unit], [width + unit, height + unit, 1.5 * unit]);
  for (const y of [-0.3 * height, 0.3 * height])
    lid.put('box', palette.rubber, [-width / 2 - unit / 2, y, unit / 2], [1.2 * unit, 4 * unit, 2.4 * unit]);
  lid.put('box', palette.rubber, [width / 2 - 2 * unit, 0, 2.3 * unit], [1.4 * unit, 3.5 * unit, 0.6 * unit]);
  const strip = Math.min(0.7 * width, 0.7 * height);
  const sign: Vec3 = [strip, strip / 4, strip / 4];
  lid.put('sign', palette.print, [0, 0.35 * height, 2 * unit + 0.001], sign, { kind: 'hazard' });
  if (!hasSwitch) return;
  const dial = lid.at([0, -0.1 * height, 2 * unit]);
  dial.stack('cylinder', palette.rubber, 10 * unit, 0, 0.8 * unit);
  dial.put('box', palette.handle, [0, 0, 1.8 * unit], [2.2 * unit, 9 * unit, 2 * unit]);
}

/** A box whose lid is toward `facing`, and whose back is on the wall if that is `behind` metres off or near it. */
const electricalBox =
  (facing: Vec3, behind: number, onSurface: boolean): Ending =>
  (end, run) => {
    const { section, palette } = run;
    const jig = end.at([0, 0, 0], end.forward, facing);
    const [across, through] = [jig.side, facing].map((way) => reachToward(section, jig.assembly.station, way));
    const [width, front] = [0.1 + 2.6 * across, 0.025 + 1.2 * through];
    const length = onSurface ? 0.06 + through : 1.25 * width;
    const back = !onSurface && behind < front + BOX_STRETCH ? behind - 2 * RESTING_GAP : onSurface ? width / 2 : front;
    const top = onSurface ? back : front;
    jig.put('box', palette.hardware, [0, (top - back) / 2, length / 2], [width, top + back, length]);
    const face = onSurface ? jig.at([0, 0, length]) : jig.at([0, top, length / 2]).branch();
    const uprights = quarterTurns(face.forward, face.up);
    const up = uprights.reduce((best, way) => (way[1] > best[1] + 0.01 ? way : best));
    const sides = [width, onSurface ? width : length];
    if (up === uprights[1] || up === uprights[2]) sides.reverse();
    addLid(face.at([0, 0, 0], face.forward, up), run, sides[0], sides[1], !onSurface);
    const thickness = 0.04 * width;
    const gland = section.round ? 0.5 * run.size + 2 * thickness : 0;
    if (gland > 0) jig.stack('collar', palette.hardware, 1.4 * run.size, length, length + gland);
    jig.encloseInBox(onSurface ? BACK_DEPTH : undefined);
    return [length + gland + thickness, 0.9 * length];
  };

/** A jagged mouth with a dark plate in it, which hides the inside of the run. */
export const brokenEnd: Ending = (jig, run) => {
  const { section, palette, pipe } = run;
  const [width, height] = section.round ? [pipe.diameter, pipe.diameter] : [section.width, section.height];
  const length = TORN_LENGTH * Math.min(width, height);
  const [shoulder, floor] = [TORN.shoulder, TORN.floor].map((z) => (0.5 - z) * length);
  const [part, finish] = section.round ? ['torn-pipe', palette.body] : ['torn-duct', palette.skin];
  jig
    .at([0, 0, length / 2])
    .reversed()
    .put(part, finish, [0, 0, 0], [width, height, length]);
  const inside = section.round ? 0.96 : 0.995;
  const plug: Vec3 = [inside * width, inside * height, 0.04 * length];
  jig.put(section.round ? 'cylinder' : 'box', palette.rubber, [0, 0, floor - 0.01 * length], plug);
  return section.round ? withJacket(jig, run, shoulder, length) : [length, shoulder];
};

/** A break just off a surface, with the stub that is left there. */
const brokenOff =
  (share: number): Ending =>
  (jig, run) => {
    const { section, palette, pipe } = run;
    const [width, height] = section.round ? [pipe.diameter, pipe.diameter] : [section.width, section.height];
    const length = TORN_LENGTH * Math.min(width, height);
    const [[, plate]] = endingsOf(run, 'cap', true);
    plate(jig, run);
    const root = length - brokenEnd(jig.at([0, 0, length]).reversed(), { ...run, jacketed: false })[1];
    const [part, finish] = section.round ? ['rod', palette.body] : ['box', palette.skin];
    jig.put(part, finish, [0, 0, root / 2], [width, height, root]);
    const from = length + share * run.size;
    const [reach, runFrom] = brokenEnd(jig.at([0, 0, from]), run);
    return [from + reach, from + runFrom];
  };

/** The ways that a piece can face, each with the room behind it. The way with the nearest wall behind it is first. */
function facingsAt(layout: Layout, { origin, forward, up }: Jig): { facing: Vec3; behind: number }[] {
  const ways = quarterTurns(forward, up).map((facing) => {
    const behind = layout.roomToward(origin, negate(facing), NEAR_WALL);
    return { facing, behind, rank: Math.min(behind, NEAR_WALL + Math.abs(facing[1])) };
  });
  return ways.sort((a, b) => a.rank - b.rank);
}

/** Metres from an open end to where a grate would lie, if the end looks squarely at a surface close by. */
function dropToFloor({ surroundings }: Layout, { origin, forward }: Jig): number | undefined {
  const hit = surroundings.findSurface(origin, advance(origin, forward, -DRAIN_DROP));
  return hit && dot(hit.normal, forward) > 0.9999 ? hit.distance - STANDOFF : undefined;
}

/** The ways to draw an end piece, by name. There are none where the run or the place cannot take that piece. */
export function endPiecesOf(layout: Layout, end: Jig, piece: EndPiece, onSurface: boolean): [string, Ending][] {
  const { section, pipe } = layout.run;
  if (piece === 'electrical-box')
    return facingsAt(layout, end).map(({ facing, behind }) => [
      'electrical box',
      electricalBox(facing, behind, onSurface),
    ]);
  if (piece === 'floor-drain') {
    const drop = onSurface ? 0 : dropToFloor(layout, end);
    return drop !== undefined && section.round ? [['floor drain', floorDrain(drop)]] : [];
  }
  if (piece === 'broken' && onSurface && !isLadder(pipe)) return [1, 0.3].map((gap) => ['broken end', brokenOff(gap)]);
  if (onSurface || isLadder(pipe)) return [];
  if (piece === 'grille') return [['grille', grille]];
  if (piece === 'diffuser') return [['diffuser', diffuser]];
  if (piece === 'broken') return [['broken end', brokenEnd]];
  if (!section.round) return [];
  if (piece === 'sprinkler-head') return [['sprinkler head', sprinklerHead]];
  return facingsAt(layout, end).map(({ facing }) => ['tap', tap(facing)]);
}
