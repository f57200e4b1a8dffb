import { centreOf } from '../../kit/fit-pipe.js';
import type { KitPart } from '../../kit/kit.js';
import { frame, transformDirection, transformPoint, type Matrix } from '../../math/matrix.js';
import { advance, distance, dot, length, negate, normalize, reject, subtract } from '../../math/vec3.js';
import { AXIS_PLAY } from '../../kit/measure-part.js';
import { sectionOf } from '../../project/section.js';
import type { FittingBuilder, Port } from '../junctions/fitting-builder.js';
import { addReducer, REDUCER_LENGTH } from '../junctions/round.js';
import type { Run } from '../run.js';
import { flangeLength, kitPartsFor, kitPieces, meetsInRoll, putKitPart, topTurning } from './kit-pieces.js';

/** The cosine within which a part's port faces along an arm: about half a degree. */
const ALIGNED = 0.99996;
/** Sizes within this share of each other meet without a reducer. */
const SIZE_PLAY = 0.05;

/** One of a part's ports on one of a junction's arms. Lengths are in metres. */
interface Seat {
  arm: Port;
  reach: number;
  size: number;
}

const isNarrower = ({ arm, size }: Seat): boolean => arm.run.size < (1 - SIZE_PLAY) * size;

/** The arm of each port of a part that is placed so, or nothing if one has no arm that suits it. */
function seatsOf({ ports: arms, point }: FittingBuilder, hub: Run, part: KitPart, matrix: Matrix): Seat[] | undefined {
  const seats = part.ports.flatMap((port) => {
    const [facing, up] = [port.facing, port.up].map((way) => normalize(transformDirection(matrix, way)));
    const arm = arms.find(({ outward }) => dot(outward, facing) > ALIGNED);
    if (!arm) return [];
    const offset = subtract(transformPoint(matrix, port.at), point);
    const seat = { arm, reach: dot(offset, facing), size: port.diameter * hub.size };
    const suits =
      length(reject(offset, facing)) < AXIS_PLAY * hub.size &&
      arm.run.size < (1 + SIZE_PLAY) * seat.size &&
      seat.reach + (isNarrower(seat) ? seat.size / 5 : 0) <= arm.room + 1e-6 &&
      (isNarrower(seat) ? hub.section.round : meetsInRoll(arm.run, part, up, arm));
    return suits ? [seat] : [];
  });
  return new Set(seats.map(({ arm }) => arm)).size === arms.length ? seats : undefined;
}

/** Every way to put a part's first port on one arm and its branch toward another. */
function placementsOf({ ports: arms, point }: FittingBuilder, { size }: Run, part: KitPart): Matrix[] {
  const branch = part.ports.find(({ facing }) => Math.abs(facing[2]) < 0.99);
  if (!branch) return [];
  const reach = size * distance(centreOf(part), part.ports[0].at);
  return arms.flatMap(({ outward }) =>
    arms
      .filter((other) => Math.abs(dot(other.outward, outward)) < 0.99)
      .map((other) => {
        const up = topTurning(branch.facing, negate(outward), normalize(reject(other.outward, outward)));
        return frame(advance(point, outward, reach), negate(outward), up, [size, size, size]);
      }),
  );
}

function endAtPort(builder: FittingBuilder, arm: Port, cut: number): void {
  builder.take(arm, cut, cut + flangeLength(arm.run) + arm.run.size / 10);
  builder.fitting.takes.at(-1)!.hasPort = true;
}

/** Puts the kit's reducer on a narrow arm, `from` metres out, if it has one of these sizes and there is room. */
function putKitReducer(builder: FittingBuilder, hub: Run, arm: Port, from: number): boolean {
  const part = kitPartsFor(hub, 'reducer').find(
    ({ ports, length }) =>
      Math.abs((ports[1].diameter * hub.size) / arm.run.size - 1) < SIZE_PLAY && from + length * hub.size <= arm.room,
  );
  if (!part) return false;
  builder.list(part.name);
  builder.draw(arm, from, (jig) => putKitPart(jig, hub, part, hub.size));
  endAtPort(builder, arm, from + part.length * hub.size);
  return true;
}

/** Makes a junction of the widest pipe's kit. False if that has no part for these arms. */
export function makeKitJunction(builder: FittingBuilder): boolean {
  const { ports: arms, point, fitting } = builder;
  const widest = arms.reduce((a, b) => (b.run.size > a.run.size ? b : a));
  const hub = widest.run;
  const isLikeHub = ({ run: { section } }: Port): boolean =>
    section.round === hub.section.round &&
    Math.abs(section.height / section.width - hub.section.height / hub.section.width) < SIZE_PLAY;
  if (!hub.kit || !arms.every(isLikeHub)) return false;
  if (arms.length === 2) {
    if (!builder.findRun() || !putKitReducer(builder, hub, arms[1], 0)) return false;
    endAtPort(builder, widest, 0);
    return true;
  }
  const parts = [...kitPartsFor(hub, 'tee'), ...kitPartsFor(hub, 'cross')].filter(
    ({ ports }) => ports.length === arms.length,
  );
  const ways = parts.flatMap((part) =>
    placementsOf(builder, hub, part).flatMap((matrix) => {
      const seats = seatsOf(builder, hub, part, matrix);
      // With the fewest reducers, and then the right way up.
      return seats ? [{ part, matrix, seats, cost: seats.filter(isNarrower).length - matrix[5] / hub.size / 4 }] : [];
    }),
  );
  if (ways.length === 0) return false;
  const { part, matrix, seats } = ways.reduce((a, b) => (b.cost < a.cost - 1e-6 ? b : a));
  builder.list(part.name);
  fitting.pieces.push(...kitPieces(hub, part, [], matrix, 0).map((piece) => ({ ...piece, item: 0 })));
  const room = sectionOf(hub.pipe);
  const across = room.round ? room.width : Math.hypot(room.width, room.height);
  for (const seat of seats) {
    const { arm, reach, size } = seat;
    const radius = (across * size) / hub.size / 2;
    fitting.solids.push({ kind: 'cylinder', from: point, to: advance(point, arm.outward, reach), radius });
    if (!isNarrower(seat)) endAtPort(builder, arm, reach);
    else if (!putKitReducer(builder, hub, arm, reach)) {
      const end = Math.min(arm.room, reach + REDUCER_LENGTH * size);
      addReducer(builder, arm, hub, reach, end);
      builder.take(arm, reach, end);
    }
  }
  return true;
}
