import { LevelPicker } from '../src/level/level-picker.js';
import type { Geometry, LevelMesh } from '../src/level/level.js';
import { placement } from '../src/math/matrix.js';
import { heading, type Vec3 } from '../src/math/vec3.js';
import { percentile, time, type Figure } from './measure.js';

/** Metres across the whole terrain. */
const SIDE = 200;
const MOVES = 2000;

/** Rolling ground of 2 × `cells`² triangles. */
function terrain(cells: number, side: number): Geometry {
  const row = cells + 1;
  const positions = new Float32Array(row * row * 3);
  const indices = new Uint32Array(cells * cells * 6);
  for (let i = 0; i < row * row; i++) {
    const [x, z] = [((i % row) * side) / cells, (Math.floor(i / row) * side) / cells];
    positions.set([x, Math.sin(x) * Math.cos(z), z], i * 3);
  }
  for (let cell = 0; cell < cells * cells; cell++) {
    const at = cell + Math.floor(cell / cells);
    indices.set([at, at + row, at + 1, at + 1, at + row, at + row + 1], cell * 6);
  }
  return { positions, indices };
}

function tiles(across: number, cells: number): LevelMesh[] {
  const side = SIDE / across;
  return Array.from({ length: across * across }, (_, i) => {
    const matrix = placement([(i % across) * side, 0, Math.floor(i / across) * side]);
    return { level: 0, name: `tile ${i}`, geometry: terrain(cells, side), matrix, type: 'static' };
  });
}

/** The mouse wanders over a million triangles that nothing has been prepared for. */
function measure(name: string, meshes: LevelMesh[]): Figure[] {
  const origin: Vec3 = [SIDE / 2, 60, -20];
  let picker: LevelPicker | undefined;
  const times = Array.from({ length: MOVES }, (_, move) => {
    const target: Vec3 = [SIDE * (0.5 + 0.45 * Math.sin(move / 50)), 0, SIDE * (0.5 + 0.45 * Math.cos(move / 77))];
    return time(() => (picker ??= new LevelPicker(meshes)).pick({ origin, direction: heading(origin, target) }));
  });
  return [
    { name: `${name}: first pick`, value: times[0], unit: 'ms', atMost: 300 },
    { name: `${name}: 99th percentile of picks`, value: percentile(times, 0.99), unit: 'ms', atMost: 2 },
  ];
}

export default function editorPicking(): Promise<Figure[]> {
  return Promise.resolve([
    ...measure('A million triangles in one mesh', tiles(1, 708)),
    ...measure('A million triangles in 10,000 meshes', tiles(100, 7)),
  ]);
}
