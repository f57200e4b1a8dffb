import type { CollisionLayer } from '../../collision/layer.js';
import { PILASTER_DEPTH, type Hallway, type Port } from '../../generate/plan.js';
import { middles } from '../../generate/space.js';
import type { Bounds } from '../../math/bounds.js';
import { invert, transformPoint } from '../../math/matrix.js';

import { advance, distance, tidy, UP, type Vec3 } from '../../math/vec3.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { straightSolid } from '../../route/run-solids.js';
import { axisOf, hallwaysBy, isPassable, tierOf, type Building } from './building.js';
import { pipeThrough } from '../course.js';
import { MAIN_EQUIPMENT, type Line } from '../lines.js';
import { unitAlong, withAxis } from '../points.js';

/** Metres between neighbouring mains, and from the outer ones to the pilasters. */
const GAP = { least: 0.12, most: 0.22, atWall: 0.08 };
/** Metres short of a hallway's open end at which a main with nothing to join is capped. */
const SHORT_OF_END = 0.6;
const SHORTEST_MAIN = 1.5;
const BEYOND_WALL = 0.005;
/** The pairs of ways to start and to end, best first. */
const RANKS = [0, 1, 2].flatMap((i) => [0, 1, 2].map((k) => [i, k])).sort((a, b) => a[0] + a[1] - b[0] - b[1]);

const nameOf = (index: number, { title }: Line): string => `Hallway ${index + 1} ${title}`;

/** The main that is large enough to serve a port, if the theme has one. */
export const lineFor = ({ lines }: Building, { service, diameter }: Port): Line | undefined =>
  lines.mains.find(({ look }) => look.service === service && look.diameter! >= diameter);

const widthOf = (lines: Line[], gap: number): number =>
  lines.reduce((total, { section }) => total + section.width + gap, -gap);

const roomAcross = ({ width }: Hallway): number => width - 2 * (PILASTER_DEPTH + GAP.atWall);

/** For each hallway: what the ports beside it need, then extras by density, and all that its side hallways carry. */
export function chooseMains(building: Building, ports: Port[]): Line[][] {
  const { plan, lines, density, random } = building;
  const wanted = plan.hallways.map(() => new Set<Line>());
  for (const port of ports) {
    const [line, [nearest]] = [lineFor(building, port), hallwaysBy(plan, plan.rooms[port.room - 1], port.point)];
    if (line && nearest !== undefined) wanted[nearest].add(line);
  }
  const chosen: Line[][] = [];
  for (let index = plan.hallways.length - 1; index >= 0; index--) {
    const hallway = plan.hallways[index];
    const extras = lines.extras.slice(0, Math.max(1, random.round(density * lines.extras.length)));
    const fitting: Line[] = [];
    for (const line of new Set([extras[0], ...wanted[index], ...extras]))
      if (widthOf([...fitting, line], GAP.least) <= roomAcross(hallway)) fitting.push(line);
    chosen[index] = lines.mains.filter((line) => fitting.includes(line));
    const feeder = hallway.joins[0] ?? hallway.joins[1];
    if (feeder !== undefined) for (const line of fitting) wanted[feeder].add(line);
  }
  return chosen;
}

/** One way for a main to end. */
interface Ending {
  point: Vec3;
  host?: string;
  isCapped?: boolean;
}

/** A tee on the same main of the hallway that it opens into, else the wall ahead, else a cap. */
function* endingsOf(building: Building, hallway: Hallway, line: Line, lane: Vec3, side: 0 | 1): Generator<Ending> {
  const { fitter, plan, space, box, mains } = building;
  const axis = axisOf(hallway);
  const outward = unitAlong(axis, side === 0 ? -1 : 1);
  const mouth = withAxis(lane, axis, [hallway.start, hallway.end][side][axis]);
  const joined = hallway.joins[side];

  const host = joined !== undefined && line.section.round ? mains[joined].get(line) : undefined;
  const tee = host && withAxis(host.lane, 2 - axis, lane[2 - axis]);
  if (tee && isPassable(building, [tee, withAxis(tee, 1, lane[1]), mouth], line.section.width, host.name))
    yield { point: tee, host: host.name };
  const inside = advance(mouth, outward, -SHORT_OF_END);
  const beyond = advance(mouth, outward, (joined === undefined ? 0 : plan.hallways[joined].width) + BEYOND_WALL);
  const toWorld = pipeToWorld(space);
  const [from, to] = [inside, beyond].map((point) => transformPoint(toWorld, point));
  const wall = fitter.ray(from, to);
  // Anything nearer than the wall is a lamp, a sign or a pilaster.
  const swept = straightSolid(from, to, UP, line.section, GAP.least / 2);
  const isBare = (layer: CollisionLayer): boolean => layer.hit(swept) > 1 - (3 * BEYOND_WALL) / distance(from, to);
  if (wall && fitter.routingLayers.every(isBare)) yield { point: advance(inside, outward, wall.distance) };
  const inBox = Math.min(Math.max(inside[axis], box.min[axis] + SHORT_OF_END), box.max[axis] - SHORT_OF_END);
  yield { point: withAxis(lane, axis, inBox), isCapped: true };
}

/** The ways for a main to end that lie in the box, by rank. Each is looked for only once the better ones have failed. */
function rankedEndings(
  endings: Generator<Ending>,
  { min, max }: Bounds,
  axis: number,
): (rank: number) => Ending | undefined {
  const found: Ending[] = [];
  return (rank) => {
    for (let next; found.length <= rank && !(next = endings.next()).done;)
      if (next.value.point[axis] >= min[axis] && next.value.point[axis] <= max[axis]) found.push(next.value);
    return found[rank];
  };
}

function* candidatesFor(building: Building, index: number, line: Line, lane: Vec3): Iterable<PipeSpec> {
  const { plan, space, random } = building;
  const hallway = plan.hallways[index];
  const axis = axisOf(hallway);
  const [starts, ends] = ([0, 1] as const).map((side) =>
    rankedEndings(endingsOf(building, hallway, line, lane, side), building.box, axis),
  );
  const look = { ...(line.section.round && { ...MAIN_EQUIPMENT, seed: random.whole(1, 9999) }), ...line.look };
  const freeEnd = line.look.style === 'duct' ? 'grille' : 'cap';
  for (const [i, k] of RANKS) {
    const [start, end] = [starts(i), ends(k)];
    if (!start || !end || end.point[axis] - start.point[axis] < SHORTEST_MAIN) continue;
    const spec: PipeSpec = {
      name: nameOf(index, line),
      ...(start.host && { startOn: start.host }),
      ...(end.host && { endOn: end.host }),
      ...space,
      ...look,
      ...(start.isCapped && { startFitting: freeEnd }),
      ...(end.isCapped && { endFitting: freeEnd }),
      supports: 'ceiling',
    };
    const [first, last] = [start, end].map(({ point }) => withAxis(lane, axis, point[axis]));
    yield pipeThrough(spec, [start.point, first, last, end.point]);
  }
}

/** Takes over the mains that an earlier round of the same fill left in a hallway, so that new branches can join them. */
export function adoptMains(building: Building, index: number, kept: RoutedPipe[]): void {
  const { plan, lines, space, mains } = building;
  const hallway = plan.hallways[index];
  const toLocal = invert(pipeToWorld(space));
  for (const line of lines.mains) {
    const routed = kept.find(({ pipe }) => pipe.name.replace(/ \d+$/, '') === nameOf(index, line));
    const points = routed?.route.centreline.points.map((point) => transformPoint(toLocal, point));
    const lane = points?.find(([, y]) => Math.abs(y - tierOf(hallway, axisOf(hallway))) < BEYOND_WALL);
    if (lane) mains[index].set(line, { name: routed!.pipe.name, lane: tidy(lane) });
  }
}

/** Places across a hallway for a main whose own lane is taken by one that was kept. */
function spareOffsets(hallway: Hallway, { section }: Line): number[] {
  const half = (roomAcross(hallway) - section.width) / 2;
  return middles(-half, half, GAP.least / 2);
}

/** Lays lines side by side along a hallway. */
export function layMains(building: Building, index: number, lines: Line[]): void {
  const { fitter, plan, random, box, mains } = building;
  const hallway = plan.hallways[index];
  const axis = axisOf(hallway);
  const across = 2 - axis;
  const overhead = withAxis(hallway.start, 1, tierOf(hallway, axis));
  const hasKept = mains[index].size > 0;
  const isFree = (point: Vec3, { section }: Line): boolean =>
    [...mains[index]].every(
      ([other, { lane }]) =>
        Math.abs(lane[across] - point[across]) > (section.width + other.section.width + GAP.least) / 2,
    );
  const spare = roomAcross(hallway) - widthOf(lines, 0);
  const gap = Math.min(GAP.most, spare / Math.max(lines.length - 1, 1));
  // Hallways that face each other get different lanes, so that their tees do not meet.
  const sign = random.pick([-1, 1]);
  let edge = -roomAcross(hallway) / 2 + random.next() * (roomAcross(hallway) - widthOf(lines, gap));
  for (const line of lines) {
    const offset = sign * (edge + line.section.width / 2);
    edge += line.section.width + gap;
    if (mains[index].has(line)) continue;
    const lane = [offset, ...(hasKept ? spareOffsets(hallway, line) : [])]
      .map((aside) => tidy(withAxis(overhead, across, hallway.start[across] + aside)))
      .find((point) => point[across] >= box.min[across] && point[across] <= box.max[across] && isFree(point, line));
    const fitted = lane && fitter.fitFirst(candidatesFor(building, index, line, lane), 'main');
    if (fitted) mains[index].set(line, { name: fitted.pipe.name, lane });
  }
}
