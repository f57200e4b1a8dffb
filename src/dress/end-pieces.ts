// What a run can end in, besides a flange or a cap. Each is drawn in axes that start at the end and run into the pipe.
import { clamp } from '../math/scalar.js';
import { cross, negate, rotateAbout, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { isLadder } from '../project/styles.js';
import { BACK_DEPTH, RESTING_GAP, type Jig } from './assembly.js';
import { withJacket, type Ending } from './end-fittings.js';
import { frameLip } from './joints.js';
import type { Layout } from './layout.js';
import type { Finish } from './piece.js';
import { quarterTurns, reachToward, topOf, type Run } from './run.js';

export type EndPiece = Exclude<Pipe['endFitting'], 'flange' | 'cap' | 'none'>;

/** Metres within which an end piece turns its back on a wall. */
const NEAR_WALL = 1.5;
/** The most metres by which an electrical box is made deeper to reach its wall. */
const BOX_STRETCH = 0.2;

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
  const rim = jig.at([0, 0, depth / 2]).reversed();
  rim.put(section.round ? 'mouth' : 'duct-mouth', palette.frame, [0, 0, 0], [width, height, depth]);
  slab(jig, run, palette.frame, 2 * lip, depth, 1.2 * depth);
  slab(jig, run, palette.rubber, section.round ? 0.86 * width - section.width : lip, 0.8 * depth, 0.9 * depth);
  const count = clamp(Math.round(height / 0.05), 3, 9);
  const opening = (section.round ? 0.86 : 0.96) * height;
  const [facing, top] = [jig.forward, jig.up].map((axis) => rotateAbout(axis, jig.side, 0.5));
  const blade = Math.min((0.65 * opening) / count, 1.2 * depth);
  for (let i = 0; i < count; i++) {
    const y = ((i + 0.5) / count - 0.5) * opening;
    const length = section.round ? 2 * Math.sqrt((opening / 2) ** 2 - y ** 2) : 0.99 * width;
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

const sprinklerHead: Ending = (jig, run) => {
  const { palette, pipe } = run;
  const unit = Math.min(1.1 * pipe.diameter, 0.04);
  jig.stack('cylinder', palette.brass, 1.4 * unit, 0, 0.08 * unit);
  jig.stack('rod', palette.handle, 0.2 * unit, 0.08 * unit, 1.1 * unit);
  for (const side of [-1, 1]) {
    const arm = jig.at([side * 0.3 * unit, 0, 0.6 * unit], rotateAbout(jig.forward, jig.up, side * 0.2));
    arm.put('box', palette.brass, [0, 0, 0], [0.12 * unit, 0.2 * unit, 1.1 * unit]);
  }
  jig.stack('nut', palette.brass, 1.1 * unit, 1.1 * unit, 1.5 * unit);
  const socket = 1.5 * unit + 0.7 * pipe.diameter;
  jig.stack('cap', palette.body, 1.25 * pipe.diameter, socket, 1.45 * unit);
  return withJacket(jig, run, socket - 0.1 * pipe.diameter, socket);
};

/** A grate on the surface. The pipe stops short of it, to leave the air gap that a drain needs. */
const floorDrain: Ending = (jig, run) => {
  const { palette, pipe } = run;
  const bore = pipe.diameter;
  const width = 0.12 + 1.8 * bore;
  const thickness = 0.03 * width;
  jig.put('box', palette.hardware, [0, 0, thickness / 2], [width, width, thickness]);
  for (let slot = -2; slot <= 2; slot++)
    jig.put('box', palette.rubber, [0.17 * slot * width, 0, thickness], [0.09 * width, 0.8 * width, thickness / 2]);
  jig.encloseInBox(BACK_DEPTH);
  const gap = thickness + 0.03 + 0.4 * bore;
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
    const bore = pipe.diameter;
    const isUpright = Math.abs(jig.forward[1]) > 0.7;
    const root = (isUpright ? 0.75 : 4.8) * bore;
    const [out, top] = isUpright
      ? [facing, jig.forward[1] > 0 ? jig.forward : negate(jig.forward)]
      : [negate(jig.forward), topOf(jig.assembly.station)];
    if (isUpright) jig.stack('ball', palette.brass, 1.5 * bore, 0, 1.5 * bore);
    jig.stack('nut', palette.brass, 1.5 * bore, root + (isUpright ? 0.5 : -0.2) * bore, root + 1.1 * bore);
    const lengths = withJacket(jig, run, root + 0.8 * bore, root + 1.1 * bore);
    jig.encloseInCylinder();
    const body = jig.at([0, 0, root], out, top);
    body.stack('rod', palette.brass, 0.9 * bore, 0, 3.7 * bore);
    body.stack('ball', palette.brass, 1.5 * bore, 1.45 * bore, 2.95 * bore);
    body.stack('ball', palette.brass, 0.92 * bore, 3.24 * bore, 4.16 * bore);
    const stem = body.at([0, 0, 2.2 * bore]).branch();
    stem.stack('nut', palette.brass, 1.1 * bore, 0.55 * bore, 1.15 * bore);
    stem.stack('rod', palette.brass, 0.3 * bore, 1.15 * bore, 2 * bore);
    stem.put('handwheel', palette.handle, [0, 0, 2 * bore], [2.4 * bore, 2.4 * bore, 2.4 * bore]);
    const [way, back] = [negate(top), out].map((axis) => rotateAbout(axis, body.side, -0.35));
    const spout = body.at([0, 0, 3.7 * bore], way, back);
    spout.stack('rod', palette.brass, 0.9 * bore, 0, 1.6 * bore);
    spout.stack('mouth', palette.brass, 0.9 * bore, 1.2 * bore, 1.6 * bore);
    body.encloseInBox();
    return lengths;
  };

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
    const lid = onSurface ? jig.at([0, 0, length]) : jig.at([0, top, length / 2]).branch();
    const [tall, thickness] = [onSurface ? width : length, 0.04 * width];
    lid.put('box', palette.support, [0, 0, thickness / 2], [0.92 * width, 0.92 * tall, thickness]);
    for (const x of [-0.38, 0.38])
      for (const y of [-0.39, 0.39])
        lid.put('nut', palette.brass, [x * width, y * tall, thickness], [2 * thickness, 2 * thickness, thickness]);
    if (!onSurface) lid.put('box', palette.handle, [0, 0, 1.5 * thickness], [0.14 * width, 0.28 * tall, 2 * thickness]);
    const gland = section.round ? 0.5 * run.size + thickness : 0;
    if (gland > 0) jig.stack('nut', palette.hardware, 1.4 * run.size, length, length + gland);
    jig.encloseInBox(onSurface ? BACK_DEPTH : undefined);
    return [length + gland + thickness, 0.9 * length];
  };

/** How far each shard round a broken end sticks out, from 0 to 1. One side is torn back further than the other. */
const SHARDS = [1, 0.55, 0.8, 0.2, 0.35, 0, 0.25, 0.05, 0.6, 0.3, 0.9, 0.65];

/** An open mouth ringed by shards, which are plates of the wall that stand on a corner and bend outward. */
export const brokenEnd: Ending = (jig, run) => {
  const { section, palette, pipe } = run;
  const [width, height] = section.round ? [pipe.diameter, pipe.diameter] : [section.width, section.height];
  const finish = section.round ? palette.body : palette.skin;
  const narrowest = Math.min(width, height);
  const [mouth, depth, wall] = [0.65 * narrowest, 0.5 * narrowest, (section.round ? 0.05 : 0.012) * narrowest];
  const rim = jig.at([0, 0, mouth + depth / 2]).reversed();
  rim.put(section.round ? 'mouth' : 'duct-mouth', finish, [0, 0, 0], [width, height, depth]);
  slab(jig, run, palette.rubber, width - section.width - 2 * wall, mouth + 0.4 * depth, mouth + 0.5 * depth);
  SHARDS.forEach((reach, i) => {
    const angle = 2 * Math.PI * (section.round ? i / SHARDS.length : Math.floor(i / 3) / 4);
    const outward = rotateAbout(jig.up, jig.forward, angle);
    const face = jig.at([0, 0, mouth], jig.forward, outward);
    const [across, through] = Math.abs(Math.cos(angle)) > 0.5 ? [width, height] : [height, width];
    const side = section.round ? 0.24 * width : Math.min(0.24 * across, 0.45 * narrowest);
    const x = section.round ? 0 : ((i % 3) - 1) * 0.3 * across;
    const bent = rotateAbout(jig.forward, face.side, 0.3 * reach);
    const normal = cross(bent, face.side);
    const length = side + 0.4 * reach * narrowest;
    const root = face.at([x, (through - wall) / 2, 0.3 * side], rotateAbout(bent, normal, i % 2 ? 0.4 : -0.3), normal);
    root.put('box', finish, [0, 0, 0.2 * side - length / 2], [side, wall, length]);
  });
  return section.round ? withJacket(jig, run, mouth, mouth + depth) : [mouth + depth, mouth];
};

/** The ways that a piece can face, each with the room behind it. The way with the nearest wall behind it is first. */
function facingsAt(layout: Layout, { origin, forward, up }: Jig): { facing: Vec3; behind: number }[] {
  const ways = quarterTurns(forward, up).map((facing) => {
    const behind = layout.roomToward(origin, negate(facing), NEAR_WALL);
    return { facing, behind, rank: Math.min(behind, NEAR_WALL + Math.abs(facing[1])) };
  });
  return ways.sort((a, b) => a.rank - b.rank);
}

/** The ways to draw an end piece, by name. There are none where the run or the place cannot take that piece. */
export function endPiecesOf(layout: Layout, end: Jig, piece: EndPiece, onSurface: boolean): [string, Ending][] {
  const { section, pipe } = layout.run;
  if (piece === 'electrical-box')
    return facingsAt(layout, end).map(({ facing, behind }) => [
      'electrical box',
      electricalBox(facing, behind, onSurface),
    ]);
  if (piece === 'floor-drain') return onSurface && section.round ? [['floor drain', floorDrain]] : [];
  if (onSurface || isLadder(pipe)) return [];
  if (piece === 'grille') return [['grille', grille]];
  if (piece === 'diffuser') return [['diffuser', diffuser]];
  if (piece === 'broken') return [['broken end', brokenEnd]];
  if (!section.round) return [];
  if (piece === 'sprinkler-head') return [['sprinkler head', sprinklerHead]];
  return facingsAt(layout, end).map(({ facing }) => ['tap', tap(facing)]);
}
