import type { CollisionWorld } from '../collision/collision-world.js';
import type { Solid } from '../collision/solid.js';
import { boundsOfPoints, emptyBounds, type Bounds } from '../math/bounds.js';
import { advance, distance, dot, negate, normalize, subtract, type Vec3 } from '../math/vec3.js';
import { hostsOf } from '../project/pipe-points.js';
import type { Pipe } from '../project/pipe.js';
import { isFlexible } from '../project/styles.js';
import { RouteContext } from './context.js';
import { vectorOf } from './search/headings.js';
import { pipeSolidOf, type PipeSolid } from './solid-index.js';
import { ON_SURFACE } from './terminal.js';

/** The world direction in which a pipe must leave an end, if it has no choice. */
function forcedDirection(context: RouteContext, side: 'start' | 'end'): Vec3 | undefined {
  const { pipe, level, walls, size, clearance } = context;
  const direction = pipe[`${side}Dir`];
  if (direction !== 'any') return context.directionToWorld(normalize(vectorOf(direction)));
  const point = context.toWorld(pipe[side]);
  context.visit(boundsOfPoints([pipe[side]]), size + clearance);
  const [face] = [level, walls].flatMap((layer) => layer.near(point, size / 2 + clearance).slice(0, 1));
  if (!face) return undefined;
  return dot(subtract(point, face.point), face.front) < -ON_SURFACE ? negate(face.front) : face.front;
}

/**
 * The room that a pipe needs to leave its ends, which other pipes keep out of until it is routed: a stub as far as its
 * first corner, or a ball at an end that may be left in any direction. Cables, and pipes that are not solid, keep none.
 */
export function endRoomOf(pipe: Pipe, world: CollisionWorld): { solids: PipeSolid[]; footprint: Bounds } {
  const footprint = emptyBounds();
  if (!pipe.collision || isFlexible(pipe)) return { solids: [], footprint };
  const context = new RouteContext(pipe, { world, footprint, solidsNear: () => [] });
  const { section, elbowReach, clearance } = context;
  const radius = Math.min(section.width, section.height) / 2;
  const reach = Math.max(pipe.gridSize, 2 * elbowReach + radius + clearance);
  const solids = (['start', 'end'] as const).flatMap((side): PipeSolid[] => {
    if (pipe[`${side}On`] !== undefined) return [];
    const from = context.toWorld(pipe[side]);
    const direction = forcedDirection(context, side);
    const metres = hostsOf(pipe).length > 0 ? reach : Math.min(reach, distance(pipe.start, pipe.end) / 2);
    const hosts = hostsOf(pipe);
    const stub: Solid | undefined =
      direction && metres > 0 ? { kind: 'cylinder', from, to: advance(from, direction, metres), radius } : undefined;
    const ball: Solid = { kind: 'capsule', from, to: from, radius };
    const reserve = (solid: Solid, yieldsTo: string[], tips?: Vec3[]): PipeSolid =>
      Object.assign(pipeSolidOf(pipe.name, solid), { reserved: { yieldsTo }, tips });
    if (hosts.length === 0) return [reserve(stub ?? ball, [], [from])];
    // A branch may drop straight from a pipe that passes over its end, so only the end itself is kept from those.
    return stub ? [reserve(ball, []), reserve(stub, hosts)] : [reserve(ball, [])];
  });
  return { solids, footprint };
}

/** Whether reserved room is open to some pipes, because its own pipe may join one of them: its host, or another branch of that. */
export const yieldsTo = ({ reserved }: PipeSolid, pipes: Pipe[]): boolean =>
  pipes.some((pipe) => [pipe.name, ...hostsOf(pipe)].some((name) => reserved!.yieldsTo.includes(name)));
