import { advance, cross, dot, length, normalize, reject, type Vec3 } from '../../math/vec3.js';
import type { Span } from '../../route/spans.js';
import { Assembly, type Jig } from '../assembly.js';
import { mouthOf, type Joint } from '../joints.js';
import { reachToward, runOf, type Run } from '../run.js';
import { sweep, type Strand } from '../tube.js';
import type { Arm, Fitting, Junction } from './junction.js';

/** An arm with what it takes to draw it. Its run is one straight that leaves the junction. */
export interface Limb extends Arm {
  run: Run;
  mouth: Joint;
}

/** The cosine below which two arms are in line: within about a degree. */
const IN_LINE = -0.9998;
/** The most that a fitting reaches to get clear of an arm at a sharp angle, in sizes of the two. */
const LONGEST_CROTCH = 3;

/** A branch within about 15° of square makes a tee. */
const isSquareOrInLine = (cosine: number): boolean => cosine < 0.27 || cosine > -IN_LINE;

function limbOf(point: Vec3, arm: Arm): Limb {
  const points = [point, advance(point, arm.outward, 1)];
  const run = runOf(arm.pipe, { points, radii: [0, 0], closed: false, up: arm.up, crossings: [] });
  return { run, mouth: mouthOf(run), ...arm };
}

/** A junction's fitting while it is being made. */
export class Workpiece {
  readonly point: Vec3;
  /** Those of a pipe that passes through come first, and then the largest. */
  readonly limbs: Limb[];
  readonly fitting: Fitting;
  private readonly arms = new Map<Limb, Arm>();

  constructor({ point, arms }: Junction) {
    this.point = point;
    for (const arm of arms) this.arms.set(limbOf(point, arm), arm);
    this.limbs = [...this.arms.keys()].sort((a, b) => Number(a.isEnd) - Number(b.isEnd) || b.run.size - a.run.size);
    this.fitting = { pieces: [], items: [], solids: [], takes: [], lead: this.arms.get(this.limbs[0])! };
  }

  /** Starts an item of the bill of materials. The pieces that follow belong to it. */
  list(name: string): void {
    this.fitting.items.push({ name, point: this.point });
  }

  /** Lays out parts on axes that run out along a limb, `from` metres from the junction. */
  draw(limb: Limb, from: number, layOut: (jig: Jig) => void): void {
    const assembly = new Assembly(undefined, limb.run.spans[0], from, 0);
    const jig = assembly.jig();
    layOut(jig);
    if (assembly.enclosed < assembly.pieces.length) jig.enclose(limb.run.section);
    const { pieces, items, solids } = this.fitting;
    for (const piece of assembly.pieces) pieces.push({ ...piece, distance: limb.way * from, item: items.length - 1 });
    solids.push(...assembly.solids);
  }

  sweep(strand: Strand, spans: Span[]): void {
    const { pieces, items } = this.fitting;
    for (const span of spans) pieces.push(sweep(strand, span, items.length - 1));
  }

  take(limb: Limb, cut: number, keep: number): void {
    this.fitting.takes.push({ arm: this.arms.get(limb)!, cut, keep: Math.min(limb.room, keep) });
  }

  /** Ends a limb's part of the fitting at `reach`, with the joint of its style where there is room for one. */
  close(limb: Limb, reach: number, cut = reach): void {
    const { mouth, run } = limb;
    if (reach >= mouth.half) this.draw(limb, reach, (jig) => mouth.draw(jig));
    this.take(limb, cut, reach + mouth.half + run.size / 4);
  }

  /** How far out a limb's side comes clear of the other limbs. */
  crotchOf(limb: Limb): number {
    const crotches = this.limbs.map((other) => {
      const [cosine, sine] = [dot(limb.outward, other.outward), length(cross(limb.outward, other.outward))];
      if (other === limb || cosine < IN_LINE) return 0;
      const longest = (LONGEST_CROTCH * (limb.run.size + other.run.size)) / 2;
      if (sine < 0.01) return longest;
      const [own, theirs] = [halfToward(limb, other), halfToward(other, limb)];
      return cosine < 0 ? theirs * sine : Math.min(longest, (theirs + own * cosine) / sine);
    });
    return crotches.reduce((most, crotch) => Math.max(most, crotch));
  }

  /** The first two limbs that are in line with each other. */
  findRun(): [Limb, Limb] | undefined {
    for (const limb of this.limbs) {
      const opposite = this.limbs.find((other) => dot(limb.outward, other.outward) < IN_LINE);
      if (opposite) return [limb, opposite];
    }
    return undefined;
  }

  /** What a fitter calls three or more arms. */
  get shapeName(): string {
    const { limbs } = this;
    const [{ pipe }] = limbs;
    const [first] = this.findRun() ?? [];
    const isRegular = first && limbs.every((limb) => isSquareOrInLine(Math.abs(dot(limb.outward, first.outward))));
    const names = isRegular ? ['tee', 'cross'] : [first ? 'lateral' : 'wye'];
    const isEqual = limbs.every(({ run }) =>
      run.section.round ? run.pipe.diameter === pipe.diameter : run.size === limbs[0].run.size,
    );
    return `${isEqual ? '' : 'reducing '}${names[limbs.length - 3] ?? `${limbs.length}-way junction`}`;
  }
}

/** How far a limb's section reaches toward another limb. */
const halfToward = ({ run, outward }: Limb, other: Limb): number =>
  reachToward(run.section, run.spans[0], normalize(reject(other.outward, outward)));

/** As far as is wanted, but leaving the limb room for its joint. */
export const reachWithin = ({ room, mouth }: Limb, wanted: number): number =>
  Math.min(wanted, Math.max(room - mouth.half, room / 2));
