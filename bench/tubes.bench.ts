import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { buildTube } from '../src/mesh/tube.js';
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

export default function tubesBench(): Promise<Figure[]> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const paths = randomPaths(PATHS, CORNERS);
  const ours = medianTime(() => paths.map((path) => buildTube(path, TUBE)), 21);
  const threePath = medianTime(() => paths.map(threePathTube), 11);
  const three = medianTime(() => paths.map((path) => threeTube(path, THREE_SEGMENTS)), 3);
  const rounded = paths.map(roundedForBabylon);
  const babylon = medianTime(() => {
    const scene = new Scene(new NullEngine());
    for (const path of rounded) babylonTube(path, scene);
    scene.getEngine().dispose();
  }, 3);

  const counted = paths.slice(0, COUNTED_PATHS);
  const ourTriangles = sum(counted.map((path) => buildTube(path, TUBE).indices.length / 3)) / COUNTED_PATHS;
  const threePathTriangles = sum(counted.map((path) => threePathTube(path).index!.count / 3)) / COUNTED_PATHS;
  const threeTriangles = sum(counted.map((path) => threeTrianglesFor(path, ERROR))) / COUNTED_PATHS;
  return Promise.resolve([
    { name: '1,000 paths of 10 corners at 16 sides: buildTube', value: ours, unit: 'ms' },
    { name: 'three.path', value: threePath, unit: 'ms' },
    { name: 'THREE.TubeGeometry at 256 segments', value: three, unit: 'ms' },
    { name: 'Babylon.js CreateTube, on points rounded beforehand', value: babylon, unit: 'ms' },
    { name: 'speed over three.path', value: threePath / ours, unit: 'x', atLeast: 4 },
    { name: 'speed over TubeGeometry', value: three / ours, unit: 'x', atLeast: 25 },
    { name: 'speed over CreateTube', value: babylon / ours, unit: 'x' },
    { name: 'triangles a path at 1 mm: buildTube', value: ourTriangles, unit: '' },
    { name: 'triangles a path: three.path', value: threePathTriangles, unit: '' },
    { name: 'triangles a path at 1 mm: TubeGeometry', value: threeTriangles, unit: '' },
    { name: "TubeGeometry's triangles over ours", value: threeTriangles / ourTriangles, unit: 'x', atLeast: 20 },
  ]);
}
