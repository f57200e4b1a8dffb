import { isKitName } from '../../parts/kit-parts.js';
import { addRun } from '../add-run.js';
import { Assembly } from '../assembly.js';
import type { Take } from '../junctions/junction.js';
import type { Layout } from '../layout.js';
import type { Marks } from '../marks.js';
import type { Dressing } from '../piece.js';
import type { Interval } from '../reservations.js';
import type { RunSpan } from '../run.js';
import { spansLeft, type Gaps } from '../tube.js';
import { fitKitBends, type KitBend, type KitItem } from './bends.js';

import { flangeLength, isKitRun } from './kit-pieces.js';
import { tileStretch } from './straights.js';

const alongRun = ({ span }: Assembly, [from, to]: Interval): Interval => [span.distance + from, span.distance + to];

/** A run with a kit's elbows or straights. Its bends are fitted before the equipment, and straights fill what is left. */
export class KitRun {
  private readonly bends: KitBend[];
  private readonly spacers = new Set<Assembly>();

  constructor(
    private readonly layout: Layout,
    private readonly marks: Marks,
  ) {
    this.bends = fitKitBends(layout, marks);
    for (const { ports } of this.bends) for (const port of ports) this.keepRoomForFlange(port);
  }

  get hasBends(): boolean {
    return this.bends.length > 0;
  }

  add(dressing: Dressing, gaps: Gaps, takes: Take[]): void {
    const { run } = this.layout;
    if (!isKitRun(run))
      addRun(
        dressing,
        run,
        new Map([...gaps, ...this.bends.map(({ span }): [RunSpan, Interval[]] => [span, [[0, span.length]]])]),
      );
    for (const { item, pieces } of [...(isKitRun(run) ? this.tiles(gaps, takes) : []), ...this.bends]) {
      const index = dressing.items.push(item) - 1;
      for (const piece of pieces) dressing.pieces.push(Object.assign(piece, { item: index }));
    }
  }

  private tiles(gaps: Gaps, takes: Take[]): KitItem[] {
    const { run, assemblies } = this.layout;
    const hasKitPart = ({ pieces }: Assembly): boolean => pieces.some(({ part }) => isKitName(part));
    const isOpenEnd = ({ pieces, span, along }: Assembly): boolean => {
      const way = span.distance + along < run.length / 2 ? 1 : -1;
      const isAtEnd = Math.abs(span.distance + along - (way > 0 ? 0 : run.length)) < 1e-9;
      return pieces.length === 0 && isAtEnd && !takes.some(({ arm }) => arm.isEnd && arm.way === way);
    };
    const ports = [
      ...this.bends.flatMap((bend) => bend.ports),
      ...takes.flatMap(({ arm, cut, hasPort }) => (hasPort ? arm.distance + arm.way * cut : [])),
      ...assemblies.flatMap((one) => (one.gap && (hasKitPart(one) || isOpenEnd(one)) ? alongRun(one, one.gap) : [])),
    ];
    const hasPort = (at: number): boolean =>
      ports.some((port) => Math.abs(port - at) % (run.line.closed ? run.length - 1e-6 : Infinity) < 0.01 * run.size);
    const blocked = assemblies
      .filter((one) => !one.gap && !this.spacers.has(one))
      .map((one) => alongRun(one, one.stretch))
      .sort((a, b) => a[0] - b[0]);
    return spansLeft(run, gaps).flatMap((span, index) => {
      if (span.bend) return [];
      const [from, to] = [span.distance, span.distance + span.length];
      return tileStretch(run, {
        span,
        ends: [hasPort(from), hasPort(to)],
        blocked: blocked.filter(([low, high]) => high > from && low < to),
        random: this.marks.at({ span: run.spans[0], along: 0 }, index).random,
      });
    });
  }

  /** Keeps clamps and equipment off the flange that meets a bend's port. */
  private keepRoomForFlange(port: number): void {
    const { layout } = this;
    const half = flangeLength(layout.run) / 2;
    for (const middle of [port - half - 1e-6, port + half + 1e-6]) {
      const span = layout.run.straights.find(({ distance, length }) => middle > distance && middle < distance + length);
      const spacer = span && half > 0 && new Assembly(layout.run, undefined, span, middle - span.distance, half);
      if (spacer && layout.fit(spacer)) this.spacers.add(spacer);
    }
  }
}
