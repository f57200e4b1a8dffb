import { memoize } from '../../math/memoize.js';
import { advance, cross, dot, length, normalize, reject, type Vec3 } from '../../math/vec3.js';
import type { AssetLibrary } from '../../parts/asset-library.js';
import type { Pipe } from '../../project/pipe.js';
import { sizeLabel } from '../../project/size-label.js';
import type { Span } from '../../route/spans.js';
import { Assembly, type Jig } from '../assembly.js';
import { junctionJointOf, type Joint } from '../joints.js';
import { reachToward, runOf, type Run } from '../run.js';
import { sweep, type Strand } from '../tube.js';
import type { Arm, Fitting, Junction } from './junction.js';

/** An arm of a fitting, with its joint. Its run is one straight that leaves the junction. */
export interface Port extends Arm {
  arm: Arm;
  run: Run;
  mouth: Joint;
}

/** The cosine below which two arms are in line: within about a degree. */
const IN_LINE = -0.9998;
/** The most that a fitting reaches to get clear of an arm at a sharp angle, in multiples of their mean size. */
const LONGEST_CROTCH = 3;
/** A junction may have any number of arms, but its size must stay short enough to read and to save. */
const MAX_LISTED_SIZES = 4;

/** A branch within about 15° of square makes a tee. */
const isSquareOrInLine = (cosine: number): boolean => cosine < 0.27 || cosine > -IN_LINE;

const labelOf = memoize((pipe: Pipe) => sizeLabel(pipe));

const NO_JOINT: Joint = { half: 0, draw: () => undefined };

function portOf(point: Vec3, arm: Arm, isCompact: boolean, assets?: AssetLibrary): Port {
  const points = [point, advance(point, arm.outward, 1)];
  const run = runOf(arm.pipe, { points, radii: [0, 0], closed: false, up: arm.up, crossings: [] }, assets);
  return { run, mouth: isCompact ? NO_JOINT : junctionJointOf(run), arm, ...arm };
}

/** Collects the pieces, solids and bill items of a junction's fitting. */
export class FittingBuilder {
  readonly point: Vec3;
  /** The ports of a pipe that passes through come first. The rest are in order of size, largest first. */
  readonly ports: Port[];
  readonly fitting: Fitting;

  constructor(
    { point, arms }: Junction,
    readonly isCompact: boolean,
    assets?: AssetLibrary,
  ) {
    this.point = point;
    this.ports = arms
      .map((arm) => portOf(point, arm, isCompact, assets))
      .sort((a, b) => Number(a.isEnd) - Number(b.isEnd) || b.run.size - a.run.size);
    this.fitting = { pieces: [], items: [], solids: [], takes: [], lead: this.ports[0].arm };
  }

  /** Starts an item of the bill of materials. The pieces that follow belong to it. */
  list(name: string): void {
    const size = this.unequalSizes();
    const { point } = this;
    this.fitting.items.push(size ? { name, point, size } : { name, point });
  }

  /** The sizes of the run and then of the branches, unless all are the same. A run of one size is named once. */
  private unequalSizes(): string | undefined {
    const lead = this.ports[0].pipe;
    if (this.ports.every(({ pipe }) => pipe === lead || labelOf(pipe) === labelOf(lead))) return undefined;
    const through: Port[] = this.findRun() ?? [];
    const pipes = this.ports
      .toSorted((a, b) => Number(through.includes(b)) - Number(through.includes(a)) || b.run.size - a.run.size)
      .map(({ pipe }) => pipe);
    return sizeLabel(...pipes.slice(labelOf(pipes[0]) === labelOf(pipes[1]) ? 1 : 0, MAX_LISTED_SIZES));
  }

  /** Lays out parts on axes that run out along a port, `from` metres from the junction. */
  draw(port: Port, from: number, layOut: (jig: Jig) => void): void {
    const assembly = new Assembly(port.run, undefined, port.run.spans[0], from, 0);
    const jig = assembly.jig();
    layOut(jig);
    if (assembly.enclosed < assembly.pieces.length) jig.enclose(port.run.section);
    const { pieces, items, solids } = this.fitting;
    for (const piece of assembly.pieces) {
      piece.distance = port.way * from;
      piece.item = items.length - 1;
      pieces.push(piece);
    }
    solids.push(...assembly.solids);
  }

  sweep(strand: Strand, spans: Span[]): void {
    const { pieces, items } = this.fitting;
    for (const span of spans) pieces.push(sweep(strand, span, items.length - 1));
  }

  take(port: Port, cut: number, keep: number): void {
    this.fitting.takes.push({ arm: port.arm, cut, keep: Math.min(port.room, keep) });
  }

  /** Ends a port's part of the fitting at `reach`, with the joint of its style where there is room for one. */
  close(port: Port, reach: number, cut = reach): void {
    const { mouth, run } = port;
    if (reach >= mouth.half) this.draw(port, reach, (jig) => mouth.draw(jig));
    this.take(port, cut, reach + mouth.half + run.size / 4);
  }

  /** How far out a port's side comes clear of the other ports. */
  crotchOf(port: Port): number {
    let farthest = 0;
    for (const other of this.ports) {
      const cosine = dot(port.outward, other.outward);
      if (other === port || cosine < IN_LINE) continue;
      const sine = length(cross(port.outward, other.outward));
      const longest = (LONGEST_CROTCH * (port.run.size + other.run.size)) / 2;
      farthest = Math.max(farthest, sine < 0.01 ? longest : crotchBetween(port, other, cosine, sine, longest));
    }
    return farthest;
  }

  /** The first two ports that are in line with each other. */
  findRun(): [Port, Port] | undefined {
    for (const port of this.ports) {
      const opposite = this.ports.find((other) => dot(port.outward, other.outward) < IN_LINE);
      if (opposite) return [port, opposite];
    }
    return undefined;
  }

  /** The trade name of a fitting with three or more arms. */
  get shapeName(): string {
    const { ports } = this;
    const [{ pipe }] = ports;
    const [first] = this.findRun() ?? [];
    const isRegular = first && ports.every((port) => isSquareOrInLine(Math.abs(dot(port.outward, first.outward))));
    const names = isRegular ? ['tee', 'cross'] : [first ? 'lateral' : 'wye'];
    const isEqual = ports.every(({ run }) =>
      run.section.round ? run.pipe.diameter === pipe.diameter : run.size === ports[0].run.size,
    );
    return `${isEqual ? '' : 'reducing '}${names[ports.length - 3] ?? `${ports.length}-way junction`}`;
  }
}

/** How far a port's section reaches toward another port. */
const halfToward = ({ run, outward }: Port, other: Port): number =>
  reachToward(run.section, run.spans[0], normalize(reject(other.outward, outward)));

function crotchBetween(port: Port, other: Port, cosine: number, sine: number, longest: number): number {
  const theirs = halfToward(other, port);
  return cosine < 0 ? theirs * sine : Math.min(longest, (theirs + halfToward(port, other) * cosine) / sine);
}

/** Limits a fitting's reach along a port, so that its joint still fits on the straight. */
export const reachWithin = ({ room, mouth }: Port, wanted: number): number =>
  Math.min(wanted, Math.max(room - mouth.half, room / 2));
