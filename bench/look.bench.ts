import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Piece } from '../src/dress/piece.js';
import { buildTrimSheet } from '../src/look/trim-sheet.js';
import { AssetLibrary } from '../src/parts/asset-library.js';
import { BUILT_IN_PRESETS } from '../src/project/presets.js';
import { PipeView } from '../src/view/pipe-view.js';
import { exhibit } from '../test/browser/studio/showroom.js';
import { medianTime, time, type Figure } from './measure.js';

const assets = new AssetLibrary();

const REDRAWS = 101;

/** The milliseconds to show `count` pipes, and then to replace one of them, with no GPU. */
function timeView(looks: Piece[][], count: number): { all: number; one: number } {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.environmentTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  new TargetCamera('camera', Vector3.Zero(), scene);
  const view = new PipeView(scene);
  const show = (from: number, to: number): void => {
    for (let i = from; i < to; i++) view.setPipe(`${i}`, [...looks[i % looks.length]]);
    view.update();
  };
  show(0, looks.length);
  const all = time(() => show(0, count));
  const one = medianTime(() => show(1, 2), REDRAWS);
  engine.dispose();
  return { all, one };
}

export default function look(): Promise<Figure[]> {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const looks = Object.keys(BUILT_IN_PRESETS).map((preset) => exhibit({ preset }).dressing.pieces);
  const paint = (pipes: Piece[][]): unknown =>
    buildTrimSheet(pipes, assets).materials.map((material) => material.paint());
  const first = time(() => paint([looks[1]]));
  const many = timeView(looks, 1000);
  const few = timeView(looks, 10);
  return Promise.resolve([
    { name: 'Painting one preset’s sheets, cold', value: first, unit: 'ms' },
    { name: 'Painting the sheets of all presets', value: medianTime(() => paint(looks), 3), unit: 'ms' },
    { name: 'Showing 1,000 pipes', value: many.all, unit: 'ms' },
    { name: 'Replacing one pipe among 1,000', value: many.one, unit: 'ms' },
    { name: 'That, over the same among 10', value: many.one / few.one, unit: 'x', atMost: 3 },
  ]);
}
