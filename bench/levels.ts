import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { boxModel } from '../src/level/box-model.js';
import type { Geometry, LevelMesh } from '../src/level/level.js';
import { placeLevel } from '../src/level/place-levels.js';
import { IDENTITY } from '../src/math/matrix.js';
import { lerp, subtract, type Vec3 } from '../src/math/vec3.js';

/** Numbers between two limits, the same for the same seed. */
export function seeded(seed: number): (low: number, high: number) => number {
  const generator = xoroshiro128plus(seed);
  return (low, high) => low + (high - low) * uniformFloat64(generator);
}

let boxes = 0;

export function boxMesh(min: Vec3, max: Vec3, yaw = 0): LevelMesh {
  const entry = { box: subtract(max, min), position: lerp(min, max, 0.5), rotation: [0, yaw, 0] as Vec3 };
  return { ...placeLevel(entry, boxModel(entry.box))[0], name: `box ${boxes++}` };
}

/** Six slabs round the space from the origin to a corner. */
export function shell(size: Vec3): LevelMesh[] {
  const [low, high] = [[-0.2, -0.2, -0.2] as Vec3, size.map((side) => side + 0.2) as Vec3];
  return [0, 1, 2].flatMap((axis) => [
    boxMesh(low, high.with(axis, 0) as Vec3),
    boxMesh(low.with(axis, size[axis]) as Vec3, high),
  ]);
}

export const ROOM = 8;
export const STOREY = 5;

/** Square rooms with a doorway in each wall, and beams, columns and turned crates in every one. */
export function clutteredRooms(rooms: number, seed: number): LevelMesh[] {
  const between = seeded(seed);
  const meshes = shell([rooms * ROOM, STOREY, rooms * ROOM]);
  for (let i = 0; i < rooms * rooms; i++) {
    const [x, z] = [(i % rooms) * ROOM, Math.floor(i / rooms) * ROOM];
    for (const alongX of [true, false]) {
      const door = between(0.6, ROOM - 2.4);
      const at = (along: number, y: number, across: number): Vec3 =>
        alongX ? [x + along, y, z + across] : [x + across, y, z + along];
      if ((alongX ? z : x) === 0) continue;
      meshes.push(
        boxMesh(at(0, 0, -0.1), at(door, STOREY, 0.1)),
        boxMesh(at(door + 1.8, 0, -0.1), at(ROOM, STOREY, 0.1)),
      );
      meshes.push(boxMesh(at(door, 3, -0.1), at(door + 1.8, STOREY, 0.1)));
    }
    meshes.push(boxMesh([x, STOREY - 0.6, z + 3.8], [x + ROOM, STOREY, z + 4.2]));
    for (let crate = 0; crate < 10; crate++) {
      const corner: Vec3 = [x + between(1, ROOM - 2.4), 0, z + between(1, ROOM - 2.4)];
      const [side, height] = crate < 2 ? [0.4, STOREY] : [between(0.5, 1.4), between(0.5, 2.6)];
      meshes.push(boxMesh(corner, [corner[0] + side, height, corner[2] + side], between(0, 90)));
    }
  }
  return meshes;
}

/** One rolling mesh of about this many triangles, half a metre between vertices. */
export function terrain(triangles: number): LevelMesh {
  const side = Math.ceil(Math.sqrt(triangles / 2)) + 1;
  const geometry: Geometry = {
    positions: new Float32Array(side * side * 3),
    indices: new Uint32Array((side - 1) ** 2 * 6),
  };
  for (let i = 0, next = 0; i < side * side; i++) {
    const [column, row] = [i % side, Math.floor(i / side)];
    geometry.positions.set([column / 2, Math.sin(column / 5) * Math.cos(row / 7) * 1.5, row / 2], i * 3);
    if (column < side - 1 && row < side - 1)
      geometry.indices.set([i, i + side, i + 1, i + 1, i + side, i + side + 1], 6 * next++);
  }
  return { level: 0, name: 'terrain', geometry, matrix: IDENTITY, type: 'static' };
}
