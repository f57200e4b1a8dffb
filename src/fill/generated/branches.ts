import type { Hallway, Port, Room } from '../../generate/plan.js';
import { SLAB_THICKNESS } from '../../generate/space.js';
import { transformPoint } from '../../math/matrix.js';
import { add, advance, distance, UP, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { pipeThrough } from '../course.js';

import { EYE, HEADROOM, withAxis } from '../points.js';
import { axisOf, hallwaysBy, isPassable, tierOf, type Building, type Main } from './building.js';
import { lineFor } from './mains.js';
import { roomName } from './room-pipes.js';

/** Metres along the wall by which a branch may shift to miss a pilaster, a lamp or another branch. */
const SHIFTS = [0, 0.6, -0.6, 0.4, -0.4, 1, -1, 1.5, -1.5];
const BURIED_SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5];
/** Metres under the ceiling at which a flue steps aside. */
const FLUE_STEP = 0.8;
/** The steps by which a riser may miss what is over its port, and the height in metres by which it has passed that. */
const DODGES: Vec3[] = [[0.45, 0, 0], [-0.45, 0, 0], [0, 0, 0.45], [0, 0, -0.45]]; // prettier-ignore
const DODGED_BY = 3.05;
/** In diameters. */
const ELBOW_REACH = 1.5;
/** Metres from a port to where its pipe turns, if it does not point up. */
const LEAD = 0.3;
/** Metres from a wall to a riser that stands against it, and from the riser to the side of a door or a window. */
const RISER = { offWall: 0.14, offDoor: 0.5, offWindow: 0.15 };
const BURIED_AT = -SLAB_THICKNESS - 0.25;
const YARD_REACH = 1.2;

const NEAR = 0.02;

const planGap = (a: Vec3, b: Vec3): number => distance(a, withAxis(b, 1, a[1]));

/** The top of a riser that stands `outside` a hallway, square on from a point, at the height of its crossing runs. */
function riserBy(hallway: Hallway, from: Vec3, shift: number, outside: number): Vec3 {
  const across = 2 - axisOf(hallway);
  const side = Math.sign(from[across] - hallway.start[across]);
  const gate = withAxis(from, across, hallway.start[across] + side * (hallway.width / 2 + outside));
  return withAxis(withAxis(gate, 1, tierOf(hallway, across)), 2 - across, from[2 - across] + shift);
}

/** The corners from a point, square across a hallway, to a tee on the top or the underside of a main. */
function toMain(from: Vec3, hallway: Hallway, { lane }: Main): Vec3[] {
  const tee = withAxis(lane, axisOf(hallway), from[axisOf(hallway)]);
  return [from, withAxis(tee, 1, from[1]), tee];
}

/** The corners from a port that points up to a place from which it can rise freely, past whatever is over it. */
function wayUp(building: Building, { point, diameter, room }: Port): Vec3[] | undefined {
  const top = building.plan.rooms[room - 1].bounds.max[1] - FLUE_STEP;
  const step = withAxis(point, 1, Math.max(point[1] + LEAD, HEADROOM + 2 * diameter));
  const ways = [[point], ...DODGES.map((aside) => [point, step, add(step, aside)])];
  return ways.find((way) => {
    const upper = withAxis(way.at(-1)!, 1, Math.min(top, DODGED_BY));
    return isPassable(building, [advance(point, UP, LEAD), ...way.slice(1), upper], diameter);
  });
}

/** Up from a port, and through the wall to the main. */
function* overhead(building: Building, spec: PipeSpec, way: Vec3[], hallway: Hallway, main: Main): Iterable<PipeSpec> {
  const [along, diameter] = [axisOf(hallway), spec.diameter!];
  const top = withAxis(way.at(-1)!, 1, tierOf(hallway, 2 - along));
  const toWall = Math.abs(top[2 - along] - hallway.start[2 - along]) - hallway.width / 2 - building.plan.wallThickness;
  if (toWall < ELBOW_REACH * diameter) return;
  for (const shift of SHIFTS) {
    const onward = toMain(withAxis(top, along, top[along] + shift), hallway, main);
    if (isPassable(building, [top, ...onward], diameter, main.name))
      yield pipeThrough({ ...spec, endOn: main.name }, [...way, top, ...onward]);
  }
}

/** Whether the wall behind a riser is whole at eye height, and not a window. */
function isBacked({ fitter, space }: Building, hallway: Hallway, riser: Vec3): boolean {
  const [along, toWorld] = [axisOf(hallway), pipeToWorld(space)];
  return [-RISER.offWindow, 0, RISER.offWindow].every((aside) => {
    const from = withAxis(withAxis(riser, 1, EYE), along, riser[along] + aside);
    const behind = withAxis(from, 2 - along, hallway.start[2 - along]);
    const wall = fitter.ray(transformPoint(toWorld, from), transformPoint(toWorld, behind));
    return wall !== undefined && Math.abs(wall.distance - RISER.offWall) < NEAR;
  });
}

/** From a low port into the floor, under it to the wall, and up that to the main. */
function* buried(building: Building, spec: PipeSpec, port: Port, hallway: Hallway, main: Main): Iterable<PipeSpec> {
  const { plan } = building;
  const lead = advance(port.point, port.direction, LEAD);
  const dip = withAxis(lead, 1, BURIED_AT);
  const along = axisOf(hallway);
  for (const shift of BURIED_SHIFTS) {
    const riser = riserBy(hallway, dip, shift, plan.wallThickness + RISER.offWall);
    const isByDoor = plan.rooms[port.room - 1].doors.some(
      ({ centre, width }) => planGap(centre, riser) < width / 2 + RISER.offDoor + plan.wallThickness,
    );
    if (isByDoor || !isBacked(building, hallway, riser)) continue;
    const under = [dip, withAxis(dip, along, riser[along]), withAxis(riser, 1, BURIED_AT)];
    yield pipeThrough({ ...spec, endOn: main.name }, [port.point, lead, ...under, ...toMain(riser, hallway, main)]);
  }
}

/** With no main to join, a pipe leaves through the ceiling or the floor. */
function* strays(spec: PipeSpec, port: Port, way: Vec3[], room: Room): Iterable<PipeSpec> {
  if (port.direction[1] <= 0) {
    const lead = advance(port.point, port.direction, LEAD);
    yield pipeThrough(spec, [port.point, lead, withAxis(lead, 1, 0)]);
    return;
  }
  if (room.kind === 'courtyard') return;
  const step = withAxis(way.at(-1)!, 1, room.bounds.max[1] - FLUE_STEP);
  for (const shift of SHIFTS) {
    for (const axis of shift === 0 ? [0] : [0, 2]) {
      const aside = withAxis(step, axis, step[axis] + shift);
      yield pipeThrough(spec, [...way, step, aside, advance(aside, UP, FLUE_STEP)]);
    }
  }
}

function* candidatesFor(building: Building, port: Port): Iterable<PipeSpec> {
  const { plan, lines, space, mains, random } = building;
  const room = plan.rooms[port.room - 1];
  const line = lineFor(building, port);
  const spec: PipeSpec = {
    name: `${roomName(room)} ${line?.title ?? 'flue'}`,

    ...space,
    ...(line ? { valveAtStart: true, gaugeChance: 0.4, seed: random.whole(1, 9999), ...line.look } : lines.stray),
    service: port.service,
    diameter: port.diameter,
    // A post, or the brace of a long bracket, could stand in somebody's way.
    ...(room.kind === 'courtyard' ? { supportReach: YARD_REACH } : { supports: 'ceiling' }),
  };
  const way = port.direction[1] > 0 ? wayUp(building, port) : [];
  if (!way) return;
  for (const index of hallwaysBy(plan, room, port.point)) {
    const main = line && mains[index].get(line);
    if (!main) continue;
    if (port.direction[1] > 0) yield* overhead(building, spec, way, plan.hallways[index], main);
    else yield* buried(building, spec, port, plan.hallways[index], main);
  }
  yield* strays(spec, port, way, room);
}

/** Joins a port to its main, with a valve at the equipment. */
export function servePort(building: Building, port: Port): void {
  building.fitter.fitFirst(candidatesFor(building, port), 'branch');
}
