import type { LevelPlan, Port, Room } from '../../generate/plan.js';
import type { Random } from '../../generate/random.js';
import { boundsOfPoints, contains, expand, intersects, transformBounds, type Bounds } from '../../math/bounds.js';
import { invert, transformPoint } from '../../math/matrix.js';
import { distance } from '../../math/vec3.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import type { FillSettings } from '../../project/fill-settings.js';
import type { LevelEntry } from '../../project/level-entry.js';
import { pipeToWorld } from '../../project/pipe.js';
import { servePort } from './branches.js';
import type { Building, Main } from './building.js';
import type { Fitter } from '../fitter.js';
import { THEME_LINES, type Line } from '../lines.js';
import { adoptMains, chooseMains, layMains } from './mains.js';
import { roomName } from './room-pipes.js';
import { sprinkleRoom } from './sprinklers.js';

/** The shares of ports that are served and of rooms that have sprinklers, as a multiple of the density. */
const SHARES = { ports: 2, sprinklers: 1.5 };
const ROUNDING = 0.01;

/** Whether a level is generated and stands upright at its own size, so that its plan says where pipes go. */
export const followsPlan = ({ generate, scale = 1, upAxis = 'y', rotation = [0, 0, 0] }: LevelEntry): boolean =>
  generate !== undefined && scale === 1 && upAxis === 'y' && rotation[0] === 0 && rotation[2] === 0;

/**
 * The jobs that give a generated level its services, to be done in order: mains, then branches, then sprinklers.
 * `kept` are the pipes of the same fill that stay. With `room`, only that room is joined to the mains among them.
 */
export function servicesOf(
  fitter: Fitter,
  { position, rotation, moved = {} }: LevelEntry,
  plan: LevelPlan,
  { box: worldBox, density }: FillSettings,
  random: Random,
  { kept, room: onlyRoom }: { kept: RoutedPipe[]; room?: number },
): (() => void)[] {
  // The pipes' space lies along the walls already, so the router need not look for them.
  const space = { ...(position && { position }), ...(rotation && { rotation }), followLevel: false };
  const box = worldBox ? transformBounds(invert(pipeToWorld(space)), worldBox) : expand(plan.bounds, ROUNDING);
  const lines = THEME_LINES[plan.theme];
  const mains = plan.hallways.map(() => new Map<Line, Main>());
  const building: Building = { fitter, plan, lines, space, box, density, random, mains };
  const isInBox = ({ bounds }: { bounds: Bounds }): boolean => intersects(box, bounds);

  const served = plan.rooms.map(() => random.next() < SHARES.ports * density);
  const ports = plan.ports.filter(
    ({ room, point, mesh }) =>
      served[room - 1] && contains(box, boundsOfPoints([point])) && !Object.hasOwn(moved, mesh),
  );
  const sprinkled = plan.rooms.filter(
    (room) => random.next() < SHARES.sprinklers * density && room.kind !== 'courtyard' && isInBox(room),
  );
  const isWanted = (room: number): boolean => (onlyRoom ?? room) === room;
  const hasRange = (room: Room): boolean =>
    kept.some(({ pipe }) => pipe.name.startsWith(`${roomName(room)} sprinkler`));
  const toWorld = pipeToWorld(space);
  const starts = fitter.earlier.flatMap(({ route: { centreline } }) => [
    centreline.points[0],
    centreline.points.at(-1)!,
  ]);
  const isTaken = ({ point }: Port): boolean =>
    starts.some((end) => distance(end, transformPoint(toWorld, point)) < ROUNDING);
  for (const index of plan.hallways.keys()) adoptMains(building, index, kept);
  return [
    ...chooseMains(building, ports).flatMap((chosen, index) =>
      onlyRoom === undefined && isInBox(plan.hallways[index]) ? [() => layMains(building, index, chosen)] : [],
    ),
    ...ports.filter((port) => isWanted(port.room) && !isTaken(port)).map((port) => () => servePort(building, port)),
    ...sprinkled
      .filter((room) => lines.sprinklers && isWanted(room.number) && !hasRange(room))
      .map((room) => () => sprinkleRoom(building, room)),
  ];
}
