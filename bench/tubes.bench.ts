import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { addRun } from '../src/dress/add-run.js';
import type { Dressing } from '../src/dress/piece.js';
import { runOf } from '../src/dress/run.js';
import type { Vec3 } from '../src/math/vec3.js';
import { mergePieces } from '../src/mesh/merge.js';
import { buildTube } from '../src/mesh/tube.js';
import { BUILT_IN_ASSETS } from '../src/parts/asset-library.js';
import { resolvePipe } from '../src/project/pipe.js';
import { centrelineThrough } from '../src/route/centreline-through.js';
import { randomPaths } from './bake/paths.js';
import {
  babylonTube,
  roundedForBabylon,
  threePathTube,
  threeTrianglesFor,
  threeTube,
  TUBE,
} from './bake/rival-tubes.js';
import { medianTime, type Figure } from './measure.js';

const [PATHS, CORNERS] = [1000, 10];
const THREE_SEGMENTS = 256;
const ERROR = 0.001;
/** Finding TubeGeometry's least segments is slow, so triangles are compared on the first paths alone. */
const COUNTED_PATHS = 50;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const PIPE = resolvePipe({ name: 'tube', path: [], diameter: 2 * TUBE.radius, sides: TUBE.sides });

/** What a bake does from polylines to a mesh: round the corners, make pieces, lay out the trim sheet and merge. */
function bakeTubes(paths: Vec3[][]): number {
  const pipes = paths.map((path) => {
    const dressing: Dressing = { pieces: [], items: [], solids: [] };
    addRun(dressing, runOf(PIPE, centrelineThrough(path, TUBE)), new Map());
    return dressing.pieces;
  });
  return sum(mergePieces(pipes, BUILT_IN_ASSETS, { tier: 'high' }).primitives.map(({ indices }) => indices.length / 3));
}

export default function tubesBench(): Promise<Figure[]> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const paths = randomPaths(PATHS, CORNERS);
  const ours = medianTime(() => bakeTubes(paths), 21);
  const bare = medianTime(() => paths.map((path) => buildTube(path, TUBE)), 21);
  const threePath = medianTime(() => paths.map(threePathTube), 11);
  const three = medianTime(() => paths.map((path) => threeTube(path, THREE_SEGMENTS)), 3);
  const rounded = paths.map(roundedForBabylon);
  const babylon = medianTime(() => {
    const scene = new Scene(new NullEngine());
    for (const path of rounded) babylonTube(path, scene);
    scene.getEngine().dispose();
  }, 3);

  const counted = paths.slice(0, COUNTED_PATHS);
  const ourTriangles = bakeTubes(counted) / COUNTED_PATHS;
  const threePathTriangles = sum(counted.map((path) => threePathTube(path).index!.count / 3)) / COUNTED_PATHS;
  const threeTriangles = sum(counted.map((path) => threeTrianglesFor(path, ERROR))) / COUNTED_PATHS;
  return Promise.resolve([
    { name: '1,000 paths of 10 corners at 16 sides: as a bake does', value: ours, unit: 'ms' },
    { name: 'buildTube', value: bare, unit: 'ms' },
    { name: 'three.path', value: threePath, unit: 'ms' },
    { name: 'THREE.TubeGeometry at 256 segments', value: three, unit: 'ms' },
    { name: 'Babylon.js CreateTube, on points rounded beforehand', value: babylon, unit: 'ms' },
    { name: 'speed over three.path', value: threePath / ours, unit: 'x', atLeast: 4 },
    { name: 'speed over TubeGeometry', value: three / ours, unit: 'x', atLeast: 25 },
    { name: 'speed over CreateTube', value: babylon / ours, unit: 'x' },
    { name: 'triangles a path at 1 mm: ours', value: ourTriangles, unit: '' },
    { name: 'triangles a path: three.path', value: threePathTriangles, unit: '' },
    { name: 'triangles a path at 1 mm: TubeGeometry', value: threeTriangles, unit: '' },
    { name: "TubeGeometry's triangles over ours", value: threeTriangles / ourTriangles, unit: 'x', atLeast: 20 },
  ]);
}
