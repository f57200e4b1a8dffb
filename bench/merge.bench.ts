import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { bake } from '../src/bake/bake.js';
import { mergePieces } from '../src/mesh/merge.js';
import { AssetLibrary } from '../src/parts/asset-library.js';
import { dressedPaths } from './bake/dressed-paths.js';
import { instancesOf, prepareBabylon, prepareThree } from './bake/rival-merges.js';
import { medianTime, type Figure } from './measure.js';

const assets = new AssetLibrary();

/** Ours is timed from bare pieces, with the trim sheet's layout and the sweeps. The rivals get finished triangles. */
async function compare(count: number, runs: number): Promise<Figure[]> {
  const label = `${count.toLocaleString('en')} pipes`;
  const pipes = dressedPaths(count);
  const pieces = pipes.map(({ dressing }) => dressing.pieces);
  const ours = medianTime(() => mergePieces(pieces, assets), runs);

  const began = performance.now();
  const { triangles } = await bake({ name: 'bench', pipes });
  const whole = performance.now() - began;

  const instances = instancesOf(pieces);
  const theirTriangles = instances.reduce((total, { model }) => total + model.indices.length / 3, 0);
  const three = medianTime(prepareThree(instances), runs);
  const babylon = medianTime(prepareBabylon(instances, new Scene(new NullEngine())), runs);
  return [
    { name: `${label}: triangles`, value: triangles, unit: '' },
    { name: `${label}: our triangles over the rivals'`, value: triangles / theirTriangles, unit: 'x', atLeast: 0.99 },
    { name: `${label}: our merge`, value: ours, unit: 'ms' },
    { name: `${label}: three.js mergeGeometries`, value: three, unit: 'ms' },
    { name: `${label}: Babylon.js MergeMeshes`, value: babylon, unit: 'ms' },
    { name: `${label}: speed over mergeGeometries`, value: three / ours, unit: 'x', atLeast: 2 },
    { name: `${label}: speed over MergeMeshes`, value: babylon / ours, unit: 'x', atLeast: 2 },
    { name: `${label}: the whole bake to GLB, with its textures`, value: whole, unit: 'ms' },
  ];
}

export default async function mergeBench(): Promise<Figure[]> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const [few, many] = [await compare(10, 201), await compare(1000, 3)];
  const [short, long] = [few, many].map((figures) => figures.find(({ name }) => name.endsWith('our merge'))!.value);
  // Twelve times the time for each tenfold step.
  return [...few, ...many, { name: 'Our merge, 1,000 pipes over 10', value: long / short, unit: 'x', atMost: 12 * 12 }];
}
