import { transformPoint } from '../../src/math/matrix.js';

export const WALKER = { width: 0.6, height: 1.8, step: 0.05 };

/** Metres between the places where the walker may stand. */
const CELL = 0.1;
const EDGE = 1e-4;

const boxesByGeometry = new WeakMap();

/** The bounds of each triangle of a geometry, six numbers each. */
function triangleBoxes({ positions, indices }, matrix) {
  const at = (vertex) => [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]];
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) => transformPoint(matrix, at(vertex)));
  const boxes = new Float64Array(indices.length * 2);
  for (let i = 0; i < indices.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const [a, b, c] = [points[indices[i]][axis], points[indices[i + 1]][axis], points[indices[i + 2]][axis]];
      boxes[i * 2 + axis] = Math.min(a, b, c);
      boxes[i * 2 + 3 + axis] = Math.max(a, b, c);
    }
  }
  return boxes;
}

/** Those boxes, turned as a mesh is but not yet moved. Copies of a piece share them. */
function turnedBoxes({ geometry, matrix }) {
  if (!boxesByGeometry.has(geometry)) boxesByGeometry.set(geometry, new Map());
  const [known, turn] = [boxesByGeometry.get(geometry), matrix.slice(0, 12)];
  if (!known.has(String(turn))) known.set(String(turn), triangleBoxes(geometry, [...turn, 0, 0, 0, 1]));
  return known.get(String(turn));
}

/**
 * Walks a box of 0.6 x 1.8 m from `start` over a floor at the height of `start`, within `bounds`.
 * `meshes` are `{ geometry, matrix }`, such as level meshes or a baked pipe; `obstacles` are extra `{ min, max }` boxes.
 * Each triangle blocks with its whole bounding box, so a place that is reached is certainly free.
 */
export function walk({ meshes, bounds, start, obstacles = [] }) {
  const [columns, rows] = [0, 2].map((axis) => Math.ceil((bounds.max[axis] - bounds.min[axis]) / CELL) + 1);
  const [west, north] = [bounds.min[0], bounds.min[2]];
  const [BLOCKED, REACHED] = [1, 2];
  const cells = new Uint8Array(columns * rows);
  const [low, high, reach] = [start[1] + WALKER.step, start[1] + WALKER.height, WALKER.width / 2 - EDGE];

  const block = (minX, minY, minZ, maxX, maxY, maxZ) => {
    if (maxY <= low || minY >= high) return;
    const first = Math.max(0, Math.ceil((minX - reach - west) / CELL));
    const end = Math.min(columns, Math.floor((maxX + reach - west) / CELL) + 1);
    const lastRow = Math.min(rows - 1, Math.floor((maxZ + reach - north) / CELL));
    for (let row = Math.max(0, Math.ceil((minZ - reach - north) / CELL)); row <= lastRow; row++)
      for (let cell = row * columns + first; cell < row * columns + end; cell++) cells[cell] = BLOCKED;
  };
  for (const mesh of meshes) {
    const [boxes, [x, y, z]] = [turnedBoxes(mesh), mesh.matrix.slice(12)];
    for (let i = 0; i < boxes.length; i += 6)
      block(boxes[i] + x, boxes[i + 1] + y, boxes[i + 2] + z, boxes[i + 3] + x, boxes[i + 4] + y, boxes[i + 5] + z);
  }
  for (const { min, max } of obstacles) block(...min, ...max);

  const cellAt = ([x, , z]) => Math.round((z - north) / CELL) * columns + Math.round((x - west) / CELL);
  const waiting = [cellAt(start)];
  let escapes = false;
  while (waiting.length > 0) {
    const cell = waiting.pop();
    if (cells[cell] !== 0) continue;
    cells[cell] = REACHED;
    const column = cell % columns;
    if (column === 0 || column === columns - 1 || cell < columns || cell >= cells.length - columns) escapes = true;
    else waiting.push(cell - 1, cell + 1, cell - columns, cell + columns);
  }

  return {
    /** Whether it got to the edge of the bounds. */
    escapes,
    reaches: (point) => cells[cellAt(point)] === REACHED,
    /** The square metres within a box over which its middle can move. */
    areaIn({ min, max }) {
      let count = 0;
      for (let z = min[2]; z <= max[2]; z += CELL)
        for (let x = min[0]; x <= max[0]; x += CELL) if (cells[cellAt([x, 0, z])] === REACHED) count++;
      return count * CELL * CELL;
    },
  };
}

/** Walks a generated level from the middle of its first hallway. */
export function walkLevel({ plan, meshes }, obstacles = []) {
  const [{ start, end }] = plan.hallways;
  return walk({ meshes, obstacles, bounds: plan.bounds, start: start.map((value, axis) => (value + end[axis]) / 2) });
}
