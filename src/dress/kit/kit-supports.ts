import type { KitPart } from '../../kit/kit.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Jig } from '../assembly.js';
import type { Place, Run } from '../run.js';
import { kitPartsFor, meetsInRoll, putKitPart } from './kit-pieces.js';

/** A part that takes the place of a clamp and its shoe. A built-in post, rod or arm goes on from its foot. */
export interface KitSupport {
  name: string;
  part: KitPart;
  /** Metres from the centreline to its foot. */
  depth: number;
}

/** The kit's tallest support that can stand with its top toward `up`, and its foot within `room` metres. */
export function kitSupportAt(run: Run, { span }: Place, up: Vec3, room = Infinity): KitSupport | undefined {
  if (!run.kit || !run.section.round) return undefined;
  const supports = kitPartsFor(run, 'support')
    // A saddle cannot hang a pipe.
    .filter((part) => meetsInRoll(run, part, up, span) && (up[1] > 0.5 || part.bounds.max[1] > 0.4))
    .map((part) => ({ name: part.name, part, depth: Math.max(0.5, -part.bounds.min[1]) * run.size }));
  return supports.filter(({ depth }) => depth < room).sort((a, b) => b.depth - a.depth)[0];
}

export function putKitSupport(jig: Jig, run: Run, { part }: KitSupport): void {
  const { assembly } = jig;
  const half = Math.max(part.bounds.max[2], -part.bounds.min[2]) * run.size;
  const [from, to] = assembly.stretch;
  assembly.stretch = [Math.min(from, assembly.along - half), Math.max(to, assembly.along + half)];
  putKitPart(jig, run, part, run.size);
  jig.encloseInBox();
}
