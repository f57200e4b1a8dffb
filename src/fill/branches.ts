import { FIXTURE_HEIGHT, type Hallway, type Port, type Room } from '../generate/plan.js';
import { SLAB_THICKNESS } from '../generate/space.js';
import { transformPoint } from '../math/matrix.js';
import { polylineLength } from '../math/segments.js';
import type { Steps } from '../math/steps.js';
import { advance, distance, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../project/pipe.js';
import { axisOf, hallwaysBy, tierOf, type Building, type Main } from './building.js';
import type { Candidate } from './fitter.js';
import { capitalized } from './lines.js';
import { lineFor } from './mains.js';
import { directionName, EYE, HEADROOM, tidy, withAxis } from './points.js';

/** Metres along the wall by which a branch may shift to miss a pilaster or another branch. */
const SHIFTS = [0, 0.6, -0.6];
const BURIED_SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5];
/** Metres from a port to where its pipe turns, if it does not point up. */
const LEAD = 0.3;
/** Metres from a wall to a riser that stands against it, and from the riser to the side of a door or a window. */
const RISER = { offWall: 0.14, offDoor: 0.5, offWindow: 0.15 };
const BURIED_AT = -SLAB_THICKNESS - 0.25;
const MAX_BENDS = 6;
/** How much longer than the way along the axes a branch may be, in metres. */
const DETOUR = 2.5;
const YARD_REACH = 1.2;
const FINE_GRID = 0.3;
const NEAR = 0.02;

export const roomName = (room: Room): string => `${capitalized(room.function.replaceAll('-', ' '))} ${room.number}`;

const planGap = (a: Vec3, b: Vec3): number => distance(a, withAxis(b, 1, a[1]));

/** Whether a route rises straight from its port, stays overhead and under the roof, and does not wander. */
function isTidy(corners: Vec3[], { ceiling }: Hallway, diameter: number): boolean {
  const [first, last] = [corners[0], corners.at(-1)!];
  const direct = first.reduce((total, value, axis) => total + Math.abs(last[axis] - value), 0);
  const isOverhead = ([, y]: Vec3): boolean => y - diameter > HEADROOM && y < ceiling;
  return (
    corners.length - 2 <= MAX_BENDS && polylineLength(corners) < direct + DETOUR && corners.slice(1).every(isOverhead)
  );
}

/** The top of a riser that stands `outside` a hallway, square on from a point, at the height of its crossing runs. */
function riserBy(hallway: Hallway, from: Vec3, shift: number, outside: number): Vec3 {
  const across = 2 - axisOf(hallway);
  const side = Math.sign(from[across] - hallway.start[across]);
  const gate = withAxis(from, across, hallway.start[across] + side * (hallway.width / 2 + outside));
  return tidy(withAxis(withAxis(gate, 1, tierOf(hallway, across)), 2 - across, from[2 - across] + shift));
}

/** Ends a branch on a main, square across from a point. */
function teeBeside(point: Vec3, hallway: Hallway, main: Main): Pick<PipeSpec, 'end' | 'endOn'> {
  return { endOn: main.name, end: tidy(withAxis(main.lane, axisOf(hallway), point[axisOf(hallway)])) };
}

function* overhead(spec: PipeSpec, port: Port, hallway: Hallway, main: Main): Iterable<Candidate> {
  const accepts = (corners: Vec3[]): boolean => isTidy(corners, hallway, port.diameter);
  const along = axisOf(hallway);
  const joined = { ...spec, headroom: FIXTURE_HEIGHT };
  for (const shift of SHIFTS) {
    const beside = withAxis(main.lane, along, port.point[along] + shift);
    yield {
      spec: {
        ...joined,
        ...teeBeside(beside, hallway, main),
        via: [tidy(withAxis(beside, 1, tierOf(hallway, 2 - along)))],
      },
      accepts,
    };
  }
  yield { spec: { ...joined, ...teeBeside(port.point, hallway, main), gridSize: FINE_GRID }, accepts };
}

/** Whether the wall behind a riser is whole at eye height, and not a window. */
function isBacked({ fitter, space }: Building, hallway: Hallway, riser: Vec3): boolean {
  const [along, toWorld] = [axisOf(hallway), pipeToWorld(space)];
  return [-RISER.offWindow, 0, RISER.offWindow].every((aside) => {
    const from = withAxis(withAxis(riser, 1, EYE), along, riser[along] + aside);
    const behind = withAxis(from, 2 - along, hallway.start[2 - along]);
    const wall = fitter.level.ray(transformPoint(toWorld, from), transformPoint(toWorld, behind));
    return wall !== undefined && Math.abs(wall.distance - RISER.offWall) < NEAR;
  });
}

/** From a low port into the floor, under it to the wall, and up that to the main. */
function* buried(building: Building, spec: PipeSpec, port: Port, hallway: Hallway, main: Main): Iterable<Candidate> {
  const { plan } = building;
  const dip = withAxis(advance(port.point, port.direction, LEAD), 1, BURIED_AT);
  for (const shift of BURIED_SHIFTS) {
    const riser = riserBy(hallway, dip, shift, plan.wallThickness + RISER.offWall);
    const isByDoor = plan.rooms[port.room - 1].doors.some(
      ({ centre, width }) => planGap(centre, riser) < width / 2 + RISER.offDoor + plan.wallThickness,
    );
    if (isByDoor || !isBacked(building, hallway, riser)) continue;
    const isInTheWay = (corner: Vec3): boolean =>
      corner[1] > 0 && corner[1] < HEADROOM + port.diameter && planGap(corner, port.point) > LEAD + NEAR;
    yield {
      spec: { ...spec, ...teeBeside(riser, hallway, main), via: [dip, withAxis(riser, 1, BURIED_AT), riser].map(tidy) },
      accepts: (corners) => corners.length - 2 <= MAX_BENDS + 2 && !corners.some(isInTheWay),
    };
  }
}

/** With no main to join, a pipe leaves through the ceiling or the floor. */
function* strays(spec: PipeSpec, port: Port, room: Room): Iterable<Candidate> {
  const accepts = (corners: Vec3[]): boolean => corners.length <= 4;
  if (port.direction[1] <= 0) {
    const end = tidy(withAxis(advance(port.point, port.direction, LEAD), 1, 0));
    yield { spec: { ...spec, end, endDir: '+y' }, accepts: (corners) => corners.length === 3 };
    return;
  }
  const top = withAxis(port.point, 1, room.bounds.max[1]);
  const isAbove = (corners: Vec3[]): boolean => corners.slice(1).every(([, y]) => y > HEADROOM + port.diameter);
  if (room.kind === 'courtyard') return;
  for (const shift of SHIFTS) {
    for (const axis of shift === 0 ? [0] : [0, 2]) {
      const end = tidy(withAxis(top, axis, top[axis] + shift));
      yield {
        spec: { ...spec, end, endDir: '-y', headroom: FIXTURE_HEIGHT },
        accepts: (corners) => accepts(corners) && isAbove(corners),
      };
    }
  }
}

function* candidatesFor(building: Building, port: Port): Iterable<Candidate> {
  const { plan, lines, space, mains, random } = building;
  const room = plan.rooms[port.room - 1];
  const line = lineFor(building, port);
  const spec: PipeSpec = {
    name: `${roomName(room)} ${line?.title ?? 'flue'}`,
    start: tidy(port.point),
    startDir: directionName(port.direction),
    ...space,
    ...(line ? { valveAtStart: true, gaugeChance: 0.4, seed: random.whole(1, 9999), ...line.look } : lines.stray),
    service: port.service,
    diameter: port.diameter,
    // A post, or the brace of a long bracket, could stand in somebody's way.
    ...(room.kind === 'courtyard' ? { supportReach: YARD_REACH } : { supports: 'ceiling' }),
  };
  for (const index of hallwaysBy(plan, room, port.point)) {
    const main = line && mains[index].get(line);
    if (!main) continue;
    if (port.direction[1] > 0) yield* overhead(spec, port, plan.hallways[index], main);
    else yield* buried(building, spec, port, plan.hallways[index], main);
  }
  yield* strays(spec, port, room);
}

/** Joins a port to its main, with a valve at the equipment. */
export function* servePort(building: Building, port: Port): Steps<void> {
  yield* building.fitter.fit(candidatesFor(building, port));
}
