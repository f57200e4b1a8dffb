import type { Triangles } from './finish.js';
import type { Block } from './structure.js';

/** The planes on an axis that bound a block and its holes, in order. */
function planesOf({ min, max, holes }: Block, axis: number): number[] {
  if (holes.length === 0) return [min[axis], max[axis]];
  const planes = new Set([min[axis], max[axis], ...holes.flatMap((hole) => [hole.min[axis], hole.max[axis]])]);
  return [...planes].sort((a, b) => a - b);
}

function addBlock(block: Block, positions: number[], indices: number[]): void {
  const planes = [planesOf(block, 0), planesOf(block, 1), planesOf(block, 2)];
  const [xs, ys, zs] = planes;
  const strides = [1, xs.length, xs.length * ys.length];
  const first = positions.length / 3;
  // Cells are indexed by their lowest corner. The last layer on each axis stays empty, and so stands for the outside.
  const isSolid: boolean[] = [];
  for (let k = 0; k < zs.length; k++) {
    for (let j = 0; j < ys.length; j++) {
      for (let i = 0; i < xs.length; i++) {
        const [x, y, z] = [xs[i], ys[j], zs[k]];
        positions.push(x, y, z);
        const isInside = i + 1 < xs.length && j + 1 < ys.length && k + 1 < zs.length;
        isSolid.push(
          isInside &&
            !block.holes.some(
              ({ min, max }) => min[0] <= x && x < max[0] && min[1] <= y && y < max[1] && min[2] <= z && z < max[2],
            ),
        );
      }
    }
  }
  for (let cell = 0; cell < isSolid.length; cell++) {
    if (!isSolid[cell]) continue;
    for (let axis = 0; axis < 3; axis++) {
      const [step, u, v] = [strides[axis], strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
      const [low, high] = [first + cell, first + cell + step];
      if (cell < step || !isSolid[cell - step]) indices.push(low, low + v, low + u + v, low, low + u + v, low + u);
      if (!isSolid[cell + step]) indices.push(high, high + u, high + u + v, high, high + u + v, high + v);
    }
  }
}

/** Most blocks have no holes, and all of those share one index list. */
const BOX_INDICES: number[] = [];
addBlock({ min: [0, 0, 0], max: [1, 1, 1], holes: [], skins: [] }, [], BOX_INDICES);

function boxTriangles(boxes: readonly Block[]): Triangles {
  const positions = new Float32Array(boxes.length * 24);
  const indices = new Uint32Array(boxes.length * BOX_INDICES.length);
  boxes.forEach(({ min, max }, box) => {
    for (let corner = 0; corner < 8; corner++)
      for (let axis = 0; axis < 3; axis++)
        positions[box * 24 + corner * 3 + axis] = ((corner >> axis) & 1 ? max : min)[axis];
    for (let i = 0; i < BOX_INDICES.length; i++) indices[box * BOX_INDICES.length + i] = box * 8 + BOX_INDICES[i];
  });
  return { positions, indices };
}

/** The few triangles that pipes collide with. Each block is closed and wound outward. */
export function blockTriangles(blocks: readonly Block[]): Triangles {
  if (blocks.every(({ holes }) => holes.length === 0)) return boxTriangles(blocks);
  const positions: number[] = [];
  const indices: number[] = [];
  for (const block of blocks) addBlock(block, positions, indices);
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
