import { Box3, BufferAttribute, BufferGeometry, Matrix4, type Triangle } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { CollisionWorld } from '../src/collision/collision-world.js';
import { NO_HIT, UNTURNED } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import type { RoutedPipe } from '../src/plant/built-pipe.js';
import { Plant } from '../src/plant/plant.js';
import { resolvePipe, type PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { clutteredRooms, ROOM, seeded } from './levels.js';
import { time, type Figure } from './measure.js';
import { textbookCost } from './textbook.js';

const [ROOMS, PIPES, GRID] = [5, 24, 0.4];
/** Half the default pipe and its clearance. */
const HALF = 0.1;

type StepTest = (from: Vec3, to: Vec3) => boolean;

function bvhSteps(level: LevelMesh[]): StepTest {
  const parts = level.map(({ geometry, matrix }) =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(geometry.positions.slice(), 3))
      .setIndex(new BufferAttribute(geometry.indices, 1))
      .applyMatrix4(new Matrix4().fromArray(matrix)),
  );
  const bvh = new MeshBVH(mergeGeometries(parts), { strategy: SAH });
  const swept = new Box3();
  const query = {
    intersectsBounds: (bounds: Box3) => swept.intersectsBox(bounds),
    intersectsTriangle: (triangle: Triangle) => swept.intersectsTriangle(triangle),
  };
  return (from, to) => {
    swept.min.set(Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.min(from[2], to[2]));
    swept.max.set(Math.max(from[0], to[0]), Math.max(from[1], to[1]), Math.max(from[2], to[2]));
    swept.expandByScalar(HALF);
    return !bvh.shapecast(query);
  };
}

/** With our own quick way into Havok, so that only the searches are compared. */
function havokSteps(world: CollisionWorld): StepTest {
  const space = world.everything();
  const box = world.probes.box([2 * HALF, 2 * HALF, 2 * HALF], UNTURNED);
  space.prepare(space.measure());
  return (from, to) => space.sweepOn(box, from, to) === NO_HIT;
}

function randomPipes(isFree: StepTest): PipeSpec[] {
  const between = seeded(2);
  const onGrid = (low: number, high: number): number => Math.round(between(low, high) / GRID) * GRID + 0.07;
  const freePoint = (): Vec3 => {
    const point: Vec3 = [onGrid(0.5, ROOMS * ROOM - 1), onGrid(0.5, 4), onGrid(0.5, ROOMS * ROOM - 1)];
    return isFree([point[0], 4.3, point[2]], point) ? point : freePoint();
  };
  return Array.from({ length: PIPES }, (_, i) => {
    const height = i % 3 === 0 ? { heightWeight: 0.5, preferHeight: 4 } : {};
    return {
      name: `pipe ${i}`,
      start: freePoint(),
      end: freePoint(),
      gridSize: GRID,
      searchMargin: 12,
      collision: false,
      ...height,
    };
  });
}

function costOf({ pipe, route }: RoutedPipe): number {
  const { points } = route.centreline;
  const travel = points.slice(1).reduce((total, to, i) => {
    const [x, y, z] = to.map((value, axis) => Math.abs(value - points[i][axis]));
    return total + y + (x + z) * (1 + pipe.heightWeight * Math.abs(to[1] - pipe.preferHeight));
  }, 0);
  return route.failure ? Infinity : travel + (points.length - 2) * pipe.bendCost * GRID;
}

export default async function routeBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  const level = clutteredRooms(ROOMS, 2);
  const world = new CollisionWorld(havok);
  world.setLevel(level);
  const rivals = { 'Havok casts': havokSteps(world), 'three-mesh-bvh': bvhSteps(level) };
  const pipes = randomPipes(rivals['three-mesh-bvh']);

  const router = new Plant(havok);
  router.setLevel(level);
  const routed = finish(router.route({ ...emptyProject(), pipes }));
  const ms = routed.reduce((total, pipe) => total + pipe.ms, 0);
  const against = Object.entries(rivals).flatMap(([name, isFree]): Figure[] => {
    let costs: number[] = [];
    const theirs = time(() => (costs = pipes.map((pipe) => textbookCost(resolvePipe(pipe), isFree))));
    const dearer = routed.filter((pipe, i) => costOf(pipe) > costs[i] + 0.002).length;
    return [
      { name: `textbook A* on ${name}, over ours`, value: theirs / ms, unit: 'x', atLeast: 2 },
      { name: '  routes of ours that cost more', value: dearer, unit: '', atMost: 0 },
    ];
  });
  return [
    { name: `${PIPES} routes through ${ROOMS ** 2} rooms, from a cold start`, value: ms, unit: 'ms' },
    ...against,
  ];
}
