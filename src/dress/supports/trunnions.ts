import { advance, UP, type Vec3 } from '../../math/vec3.js';
import { stationAt } from '../../route/spans.js';
import { Assembly } from '../assembly.js';
import type { Layout } from '../layout.js';
import { DOWN, isLevel, type RunSpan } from '../run.js';
import { addLeg, findFooting } from './footing.js';

/** A trunnion's diameter, in pipe diameters. */
const TRUNNION = 0.62;

/** The top of a bend that turns between level and a riser above it. */
function riserFoot(span: RunSpan): Vec3 | undefined {
  const end = stationAt(span, span.length);
  if (span.forward[1] < -0.99 && isLevel(end)) return span.point;
  return end.forward[1] > 0.99 && isLevel(span) ? end.point : undefined;
}

/** Stands a leg in line with each riser, under its elbow. */
export function fitTrunnions(layout: Layout): void {
  const { run } = layout;
  if (!run.pipe.trunnions || !run.section.round) return;
  const width = TRUNNION * run.pipe.diameter;
  const radius = run.size / 2;
  for (const span of run.spans) {
    const top = span.bend && riserFoot(span);
    if (!span.bend || !top) continue;
    // The leg starts inside the elbow, a little above where its outer edge comes through.
    const depth = 0.8 * Math.sqrt((span.bend.radius + radius) ** 2 - (span.bend.radius + width / 2) ** 2);
    const from = advance(top, UP, -depth);
    const least = span.bend.radius + radius - depth;
    const assembly = new Assembly(run, 'trunnion', span, span.length / 2, 0);
    Object.assign(assembly, { kind: 'trunnion', toward: DOWN });
    const stock = { part: 'rod', finish: run.palette.support, width, height: width } as const;
    const leg = { stock, from, direction: DOWN, up: assembly.station.forward, least };
    if (addLeg(layout, assembly, leg, findFooting(layout, from, DOWN, least))) layout.fit(assembly);
  }
}
