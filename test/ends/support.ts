import { multiply, placement } from '../../src/math/matrix.js';
import { box, room } from '../support/scenes.js';

const SLABS = ['west', 'east', 'floor', 'ceiling', 'north', 'south'];

/** A room of 10 by 4 by 8 m with a boiler in it, whose socket faces +Z from the middle of its south side. */
export function boilerRoom() {
  const boiler = box([4, 0, 2], [6, 2, 3], { name: 'boiler' });
  boiler.sockets = [{ name: 'outlet', matrix: placement([0, 0, 0.5]), isLoose: false }];
  return [...room([0, 0, 0], [10, 4, 8]).map((mesh, index) => ({ ...mesh, name: SLABS[index] })), boiler];
}

/** The level with one mesh, or with no name all of it, turned about the world's origin and then shifted. */
export const moved = (meshes, name, offset, rotation) =>
  meshes.map((mesh) =>
    name && mesh.name !== name ? mesh : { ...mesh, matrix: multiply(placement(offset, rotation), mesh.matrix) },
  );

export const without = (meshes, name) => meshes.filter((mesh) => mesh.name !== name);

/** The same triangles as one mesh, as an export that joins everything writes them. */
export function merged(meshes, name) {
  const positions = meshes.flatMap(({ geometry, matrix }) =>
    [...Array(8).keys()].flatMap((i) => multiply(matrix, placement(geometry.positions.slice(3 * i))).slice(12, 15)),
  );
  const indices = meshes.flatMap(({ geometry }, index) => [...geometry.indices].map((i) => i + 8 * index));
  const geometry = { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
  return [{ level: 0, name, geometry, matrix: placement([0, 0, 0]), type: 'static' }];
}

export const wallToWall = (rest) => ({
  name: 'main',
  start: [0, 3, 6],
  startDir: '+x',
  end: [10, 3, 6],
  endDir: '-x',
  ...rest,
});

export const near = (point) => point.map((value) => expect.closeTo(value, 2));
