import { advance, angleBetween, cross, dot, heading, normalize, rotateAbout, add, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { sectionOf, type Section } from '../../project/section.js';
import type { Centreline } from '../centreline.js';

/** Of the largest round pipe's size: the gap that lets neighbouring flanges pass. */
const FLANGE_ROOM = 0.7;
const LEAST_GAP = 0.05;

/** The even gap between a bundle's pipes. */
export function gapOf(pipes: Pipe[]): number {
  const rooms = pipes.map((pipe) =>
    Math.max(pipe.clearance + 0.01, sectionOf(pipe).round ? FLANGE_ROOM * pipe.diameter : 0),
  );
  return Math.max(LEAST_GAP, ...rooms);
}

/** The one flat section that holds a bundle. Its corners leave the innermost pipe room for its own elbows. */
export function trunkSection(pipes: Pipe[]): Section {
  const sections = pipes.map(sectionOf);
  const width = sections.reduce((total, section) => total + section.width, gapOf(pipes) * (pipes.length - 1));
  const height = Math.max(...sections.map((section) => section.height));
  const bendRadius = Math.max(
    ...sections.map((section) => section.bendRadius + Math.max(width, height) / 2 - section.width / 2),
  );
  return { round: false, width, height, bendRadius, hasSquareCorners: true };
}

/** Where each pipe lies across and above the trunk's centreline, in order from one side. Undersides line up. */
export function laneOffsets(pipes: Pipe[]): [across: number, above: number][] {
  const { width, height } = trunkSection(pipes);
  let edge = -width / 2;
  return pipes.map(sectionOf).map((section) => {
    const across = edge + section.width / 2;
    edge += section.width + gapOf(pipes);
    return [across, (section.height - height) / 2];
  });
}

/** The top of the section on each straight. */
export function upsOf({ points, up }: Pick<Centreline, 'points' | 'up'>): Vec3[] {
  const ups = [up];
  for (let i = 1; i + 1 < points.length; i++) {
    const [inward, outward] = [heading(points[i - 1], points[i]), heading(points[i], points[i + 1])];
    ups.push(rotateAbout(ups[i - 1], normalize(cross(inward, outward)), angleBetween(inward, outward)));
  }
  return ups;
}

/** The line that keeps an offset from the trunk. Each corner lies on the trunk's mitre, so lanes nest and never cross. */
export function laneBeside(trunk: Pick<Centreline, 'points' | 'up'>, [across, above]: [number, number]): Vec3[] {
  const { points } = trunk;
  const ups = upsOf(trunk);
  return points.map((point, i) => {
    const straight = Math.max(i - 1, 0);
    const forward = heading(points[straight], points[straight + 1]);
    const offset = advance(advance([0, 0, 0], cross(ups[straight], forward), across), ups[straight], above);
    if (i === 0 || i === points.length - 1) return add(point, offset);
    const mitre = add(forward, heading(point, points[i + 1]));
    return advance(add(point, offset), forward, -dot(offset, mitre) / dot(forward, mitre));
  });
}
