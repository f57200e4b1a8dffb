import type { Solid } from '../collision/solid.js';
import { advance, heading, type Vec3 } from '../math/vec3.js';
import { transformPoint } from '../math/matrix.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf, type Section } from '../project/section.js';
import type { Centreline } from './centreline.js';
import { pointAt, spansOfRoute, stationAt, type Span } from './spans.js';

/** Radians of a bend that one solid covers. */
const CHORD_ANGLE = Math.PI / 8;

/** A straight length of the section, `margin` wider on every side, with flat ends. */
export function straightSolid(from: Vec3, to: Vec3, up: Vec3, section: Section, margin: number): Solid {
  const { round, width, height } = section;
  if (round) return { kind: 'cylinder', from, to, radius: width / 2 + margin };
  return { kind: 'box', from, to, up, width: width + 2 * margin, height: height + 2 * margin };
}

/** Convex solids that hold a span of the section, `margin` wider on every side. */
export function spanSolids(span: Span, section: Section, margin = 0, chordAngle = CHORD_ANGLE): Solid[] {
  const { bend, length } = span;
  if (!bend) return [straightSolid(span.point, pointAt(span, length), span.up, section, margin)];
  const chords = Math.ceil(bend.angle / chordAngle - 1e-6);
  const halfAngle = bend.angle / chords / 2;
  const padding = margin + bend.radius * (1 - Math.cos(halfAngle));
  const wedge = (Math.max(section.width, section.height) / 2) * Math.tan(halfAngle);
  const solids: Solid[] = [];
  for (let i = 0, from = pointAt(span, 0); i < chords; i++) {
    const to = pointAt(span, (length * (i + 1)) / chords);
    if (section.round) solids.push({ kind: 'capsule', from, to, radius: section.width / 2 + padding });
    else {
      const forward = heading(from, to);
      const { up } = stationAt(span, (length * (i + 0.5)) / chords);
      solids.push(straightSolid(advance(from, forward, -wedge), advance(to, forward, wedge), up, section, padding));
    }
    from = to;
  }
  return solids;
}

/** The room that a pipe's bare run takes. */
export function runSolids(centreline: Centreline, section: Section, margin = 0): Solid[] {
  const solids: Solid[] = [];
  for (const span of spansOfRoute(centreline)) solids.push(...spanSolids(span, section, margin));
  return solids;
}

/** Balls at the ends that the user gave a pipe, which hold their places until it is routed. */
export function endSolids(pipe: Pipe): Solid[] {
  const { width, height } = sectionOf(pipe);
  return (['start', 'end'] as const).flatMap((side) => {
    const point = transformPoint(pipeToWorld(pipe), pipe[side]);
    return pipe[`${side}On`] === undefined
      ? [{ kind: 'capsule', from: point, to: point, radius: Math.min(width, height) / 2 }]
      : [];
  });
}
