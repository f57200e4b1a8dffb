import type { Finish, Piece } from '../../dress/piece.js';
import type { Interval } from '../../dress/reservations.js';
import type { Kits } from '../../kit/kit.js';
import { glows } from '../../look/shading-inputs.js';
import { memoize } from '../../math/memoize.js';
import { finish } from '../../math/steps.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { Contacts, type Tip } from '../../plant/contacts.js';
import { cutOut } from './cut.js';
import { holds, merged, without } from './intervals.js';
import { lineOf, type RunLine } from './run-line.js';

/** A pipe as flow sees it. */
export interface Conduit {
  built: BuiltPipe;
  /** Whether it flows from its end to its start. */
  isReversed: boolean;
  /** The metres along it to its closed valves and breaks. */
  stops: number[];
}

interface Place {
  conduit: Conduit;
  along: number;
}

/** For each pipe: the places on it where flow passes to another. */
type Outlets = Map<Conduit, { along: number; to: Place }[]>;

const headOf = (conduit: Conduit): Place => ({ conduit, along: conduit.isReversed ? lineOf(conduit.built).length : 0 });

/** What is reached from some sources, going each pipe's own way. */
function spread(
  sources: Place[],
  outlets: Outlets,
  obeysStops: boolean,
  reached = new Map<Conduit, Interval[]>(),
): typeof reached {
  const waiting = [...sources];
  for (const { conduit, along } of waiting) {
    const known = reached.get(conduit) ?? [];
    if (holds(known, along)) continue;
    const stops = obeysStops ? conduit.stops : [];
    const stretch: Interval = conduit.isReversed
      ? [Math.max(0, ...stops.filter((stop) => stop <= along)), along]
      : [along, Math.min(lineOf(conduit.built).length, ...stops.filter((stop) => stop >= along))];
    reached.set(conduit, merged([...known, stretch]));
    for (const outlet of outlets.get(conduit) ?? []) if (holds([stretch], outlet.along)) waiting.push(outlet.to);
  }
  return reached;
}

/** Follows the flow through pipes that are joined. A pipe that no other feeds is fed at its head. */
export class FlowNetwork {
  private readonly contacts = new Contacts();

  /** The stretches of each pipe that the flow does not reach. */
  dryStretches(conduits: Conduit[]): Interval[][] {
    if (conduits.every(({ stops }) => stops.length === 0)) return conduits.map(() => []);
    const byPipe = new Map(conduits.map((conduit) => [conduit.built.pipe, conduit]));
    const placeOf = ({ member, span, isStart }: Tip): Place => ({
      conduit: byPipe.get(member.routed.pipe)!,
      along: span.distance + (isStart ? 0 : span.length),
    });
    const outlets: Outlets = new Map(conduits.map((conduit) => [conduit, []]));
    /** Pipes whose head meets nothing come first as sources, then those that meet only ends, and branches last. */
    const ranks = new Map<Conduit, number>();
    for (const tip of finish(this.contacts.update(conduits.map(({ built }) => built))).flatMap(({ tips }) => tips)) {
      const own = placeOf(tip);
      const onHosts = [...tip.hosts].map(({ member }): Place => {
        const conduit = byPipe.get(member.routed.pipe)!;
        return { conduit, along: lineOf(conduit.built).alongTo(tip.point) };
      });
      const isHead = tip.isStart !== own.conduit.isReversed;
      if (isHead) ranks.set(own.conduit, onHosts.length > 0 ? 2 : Math.min(tip.mates.size, 1));
      for (const other of [...onHosts, ...[...tip.mates].map(placeOf)]) {
        const [from, to] = isHead ? [other, own] : [own, other];
        outlets.get(from.conduit)!.push({ along: from.along, to });
      }
    }

    const whenOpen = new Map<Conduit, Interval[]>();
    const sources: Place[] = [];
    for (const head of conduits.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)).map(headOf)) {
      if (holds(whenOpen.get(head.conduit) ?? [], head.along)) continue;
      sources.push(head);
      spread([head], outlets, false, whenOpen);
    }
    const reached = spread(sources, outlets, true);
    return conduits.map((conduit) => without([[0, lineOf(conduit.built).length]], reached.get(conduit) ?? []));
  }
}

const unlit = memoize((finish: Finish): Finish => ({ ...finish, color: '#000000', flowSpeed: 0 }));

/** Puts out the glow along some stretches. */
export function darkened(pieces: readonly Piece[], dry: Interval[], line: RunLine, kits: Kits): readonly Piece[] {
  if (dry.length === 0) return pieces;
  const lit = without([[0, line.length]], dry);
  const dark = (piece: Piece): Piece => ({ ...piece, finish: unlit(piece.finish) });
  return pieces.flatMap((piece) => {
    if (!glows(piece)) return piece;
    if ('part' in piece) return holds(lit, line.startOf(piece)) ? piece : dark(piece);
    const parts = [...cutOut(piece, dry, line, kits), ...cutOut(piece, lit, line, kits).map(dark)];
    return parts.sort((a, b) => a.distance - b.distance);
  });
}
