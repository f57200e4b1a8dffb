// What the built library adds to the script that a game must fetch before it starts, Babylon's own modules included.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { minifySync } from '@swc/core';
import webpack from 'webpack';
import type { Figure } from './measure.js';

const BABYLON_PARTS = {
  Engine: 'Engines/engine',
  Scene: 'scene',
  UniversalCamera: 'Cameras/universalCamera',
  DirectionalLight: 'Lights/directionalLight',
  Mesh: 'Meshes/mesh',
  PBRMaterial: 'Materials/PBR/pbrMaterial',
};

const using = (name: string, from: string): string =>
  `import { ${name} } from '${from}'; globalThis.${name} = ${name};`;

const GAME = Object.entries(BABYLON_PARTS)
  .map(([name, path]) => using(name, `@babylonjs/core/${path}.js`))
  .join('');

/** Each export with what it is added to, and the names that must then be missing from the script. */
const CASES = [
  { name: 'PipeScene', base: GAME, unused: ['class Scheduler', 'class Dresser', 'ZodError', 'function generateLevel'] },
  {
    name: 'Pipeworks',
    base: GAME,
    unused: ['function fillPipes', 'function generateLevel', 'function loadKit', 'class WebIO'],
  },
  { name: 'servePipeworks', base: '', unused: ['class Scene ', 'class PipeView', 'function generateLevel'] },
];

interface Script {
  text: string;
  bytes: number;
  gzipped: number;
}

async function bundle(source: string): Promise<Script> {
  const path = mkdtempSync(join(tmpdir(), 'pipewright-bundle-'));
  try {
    const stats = await promisify<webpack.Configuration, webpack.Stats | undefined>(webpack)({
      mode: 'production',
      entry: `data:text/javascript,${source}`,
      output: { path },
      resolve: { alias: { pipewright$: join(import.meta.dirname, '../dist/library/index.js') } },
      optimization: { minimize: false },
    });
    if (stats!.hasErrors()) throw new Error(stats!.toString('errors-only'));
    const text = readFileSync(join(path, 'main.js'), 'utf8');
    const { code } = minifySync(text);
    return { text, bytes: code.length, gzipped: gzipSync(code).length };
  } finally {
    rmSync(path, { recursive: true });
  }
}

export default async function gameBundle(): Promise<Figure[]> {
  const game = await bundle(GAME);
  const figures: Figure[] = [
    { name: 'a small Babylon.js game, minified', value: game.bytes / 1000, unit: 'kB' },
    { name: 'a small Babylon.js game, gzipped', value: game.gzipped / 1000, unit: 'kB' },
  ];
  for (const { name, base, unused } of CASES) {
    const { text, bytes, gzipped } = await bundle(base + using(name, 'pipewright'));
    const before = base ? game : { bytes: 0, gzipped: 0 };
    figures.push(
      { name: `${name} adds, minified`, value: (bytes - before.bytes) / 1000, unit: 'kB' },
      { name: `${name} adds, gzipped`, value: (gzipped - before.gzipped) / 1000, unit: 'kB' },
      {
        name: `${name} brings code that it never calls`,
        value: unused.filter((one) => text.includes(one)).length,
        unit: 'parts',
        atMost: 0,
      },
    );
  }
  return figures;
}
