import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { execPath } from 'node:process';
import { promisify } from 'node:util';
import { transformSync } from '@swc/core';
import HtmlWebpackPlugin from 'html-webpack-plugin';
import webpack from 'webpack';

const swc = {
  loader: 'swc-loader',
  options: { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic', importSource: 'preact' } } } },
};

const shared = {
  resolve: { extensionAlias: { '.js': ['.ts', '.tsx', '.js'] } },
  module: { rules: [{ test: /\.tsx?$/, use: swc }] },
  performance: false,
  stats: 'errors-warnings',
};

/** The glTF writer imports these lazily, for a file reader that a browser never uses. */
const withoutNodeModules = () => new webpack.IgnorePlugin({ resourceRegExp: /^node:/ });

/** ES modules that leave `import.meta` and `new URL` to whatever runs or bundles them. */
const modules = (path) => ({
  ...shared,
  output: {
    path,
    filename: '[name].js',
    chunkFilename: '[name].js',
    module: true,
    library: { type: 'module' },
    clean: true,
  },
  devtool: false,
  experiments: { outputModule: true },
  externalsType: 'module-import',
  module: { ...shared.module, parser: { javascript: { importMeta: false, createRequire: false, url: false } } },
  optimization: { minimize: false },
});

/** Shortened names repeat from module to module, and V8 then looks up each call between modules the slow way. */
const keptNames = { mangleExports: false };

const editor = (dist) => ({
  ...shared,
  name: 'editor',
  entry: './src/editor/main.ts',
  output: { path: resolve(dist, 'editor'), clean: true },
  experiments: { css: true },
  optimization: keptNames,
  plugins: [new HtmlWebpackPlugin({ template: 'src/editor/index.html' }), withoutNodeModules(), plainExports],
  devServer: { host: '127.0.0.1' },
});

/** Packages that load files of their own stay outside the bundles for Node. */
const UNBUNDLED = ['draco3dgltf', /^meshoptimizer/, 'tinypool'];

/** Babylon's glTF loader imports most of the engine to build scenes with, and `level/gltf` never has it build one. */
const SCENE_BUILDING = [
  ...'Animations Bones Cameras Culling Loading Materials Meshes Morph assetContainer.js'
    .split(' ')
    .map((name) => `@babylonjs/core/${name}`),
  './Extensions/objectModelMapping.js',
  './glTFLoaderAnimation.pure.js',
];
const withoutSceneBuilding = {
  test: /glTF(File)?Loader\.pure\.js$/,
  resolve: { alias: Object.fromEntries(SCENE_BUILDING.map((name) => [name, false])) },
};

const emitFiles = (filesOf) => (compiler) =>
  compiler.hooks.thisCompilation.tap('files', (compilation) => {
    for (const [name, text] of filesOf()) compilation.emitAsset(name, new compiler.webpack.sources.RawSource(text));
  });

/**
 * Webpack calls a getter at each use of an import, and a bake or a drag makes millions of them. This gives a source module
 * plain exports once it has run, so ESLint forbids exporting a variable.
 */
function plainExports({ context, hooks, webpack: { RuntimeGlobals, RuntimeModule } }) {
  const isSource = (module) => module.nameForCondition()?.startsWith(resolve(context, 'src'));
  class PlainExports extends RuntimeModule {
    generate() {
      const { modules, chunkGraph } = this.compilation;
      const ids = [...modules].filter(isSource).flatMap((module) => chunkGraph.getModuleId(module) ?? []);
      return `const sources = new Set(${JSON.stringify(ids.sort())});
        ${RuntimeGlobals.interceptModuleExecution}.push((options) => {
          const { id, factory } = options;
          if (sources.has(id)) options.factory = (module, ...rest) => {
            factory(module, ...rest);
            if (!(module.exports instanceof Promise)) module.exports = { ...module.exports };
          };
        });`;
    }
  }
  hooks.thisCompilation.tap('plain exports', (compilation) =>
    compilation.hooks.additionalTreeRuntimeRequirements.tap('plain exports', (chunk, needs) => {
      needs.add(RuntimeGlobals.interceptModuleExecution);
      compilation.addRuntimeModule(chunk, new PlainExports('plain exports', RuntimeModule.STAGE_ATTACH));
    }),
  );
}

/** Saves what V8 compiles of the commands and of Havok, for the Node that builds them. They also run without it. */
const rehearse = (compiler) =>
  compiler.hooks.afterEmit.tapPromise('rehearse', async ({ warnings }) => {
    const script = resolve(compiler.outputPath, 'rehearse.js');
    await promisify(execFile)(execPath, [script]).catch((error) => warnings.push(error));
    rmSync(script);
  });

/** What these import on demand is in the commands' own file, which is the one whose bytecode is saved. */
const USUAL_COMMANDS = /(?:(?:route|check|bake|build|bom|inspect)-command|read-level-file|files)\.ts$/;

// Bundled because Node starts one file much faster than hundreds; CommonJS because Node can save no bytecode of an ES module.
const cli = (dist) => ({
  ...shared,
  name: 'cli',
  target: 'node20',
  entry: {
    pipewright: './src/cli/launch/pipewright.ts',
    rehearse: './src/cli/launch/rehearse.ts',
    commands: { import: './src/cli/run-command.ts', library: { type: 'commonjs2' } },
    'bake-task': { import: './src/cli/bake-task.ts', library: { type: 'commonjs2', export: 'default' } },
    'paint-thread': './src/cli/paint-thread.ts',
    'routing-thread': './src/cli/routing-thread.ts',
  },
  output: { path: resolve(dist, 'cli'), clean: true, importFunctionName: "require('./import.js')" },
  devtool: false,
  externals: UNBUNDLED,
  externalsType: 'import',
  node: { __filename: false },
  module: {
    rules: [
      ...shared.module.rules,
      withoutSceneBuilding,
      { test: USUAL_COMMANDS, parser: { dynamicImportMode: 'eager' } },
    ],
    parser: { javascript: { createRequire: false, url: false } },
  },
  // Text in ASCII alone is read three times as fast. Rewriting the code to be shorter makes a bake slower.
  optimization: { ...keptNames, minimize: { javascript: { compress: false, format: { ascii_only: true } } } },
  plugins: [
    new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'pipewright.js' }),
    new webpack.DefinePlugin({ 'import.meta.url': "require('node:url').pathToFileURL(__filename).href" }),
    emitFiles(() => [
      ['package.json', JSON.stringify({ type: 'commonjs' })],
      // Saved bytecode cannot import by itself.
      ['import.js', 'module.exports = (name) => import(name);'],
    ]),
    plainExports,
    rehearse,
  ],
});

const node = (dist) => ({
  ...modules(resolve(dist, 'node')),
  name: 'node',
  target: 'node20',
  entry: { index: './src/node/index.ts' },
  externals: ['@babylonjs/havok', ...UNBUNDLED],
  optimization: { ...keptNames, minimize: true },
});

/**
 * Packages that the library brings with it, by its module for them. The glTF writer's imports of Node would stop a
 * game's bundler, and installing the other would build native code that is never used.
 */
const VENDORED = {
  'vendor/gltf': { packages: ['@gltf-transform/core', '@gltf-transform/extensions'], exported: '*' },
  'vendor/utf-8': { packages: ['utf-8-validate/fallback.js'], exported: '{ default }' },
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isInstalled = (imported) =>
  Object.keys({ ...dependencies, ...peerDependencies }).some((name) => `${imported}/`.startsWith(`${name}/`));

/** The path in an `import` or `export` statement, or in an `import()` after any comment for webpack. */
const IMPORT_PATH = /(^(?:(?:import|export) [^'\n]* from|import) '|\bimport\((?:\/\*.*?\*\/ ?)?')([^'\n]+)/gm;

/** Compiles a file and all that it imports to one ES module each, by path. JSON becomes a module too. */
function compileModules(path, compiled = new Map()) {
  const name = path.replace(/\.json$/, '.json.js');
  if (compiled.has(name)) return compiled;
  if (name !== path) return compiled.set(name, `export default ${readFileSync(path, 'utf8')};`);
  const filename = path.replace(/\.js$/, '.ts');
  const { code } = transformSync(readFileSync(filename, 'utf8'), { filename, ...swc.options });
  const folder = posix.dirname(path);
  compiled.set(name, '');
  const linked = code.replace(IMPORT_PATH, (_, before, imported) => {
    const vendor = Object.keys(VENDORED).find((module) => VENDORED[module].packages.includes(imported));
    if (vendor) return before + posix.relative(folder, `${vendor}.js`);
    if (isInstalled(imported)) return before + imported;
    if (!imported.startsWith('.')) throw new Error(`${filename} imports ${imported}, which a game would not have.`);
    compileModules(posix.join(folder, imported), compiled);
    return before + imported.replace(/\.json$/, '.json.js');
  });
  return compiled.set(name, linked);
}

const emitModules = (entry) =>
  emitFiles(() =>
    compileModules(entry)
      .set('index.js', `export * from './${entry}';`)
      .set('package.json', JSON.stringify({ type: 'module', sideEffects: false })),
  );

// Not bundled, so that a game shares Babylon.js with its pipes, and its bundler can drop what it does not call.
const library = (dist) => ({
  ...modules(resolve(dist, 'library')),
  name: 'library',
  target: ['web', 'es2022'],
  entry: Object.fromEntries(
    Object.entries(VENDORED).map(([module, { packages, exported }]) => [
      module,
      `data:text/javascript,${packages.map((name) => `export ${exported} from '${name}';`).join('')}`,
    ]),
  ),
  plugins: [withoutNodeModules(), emitModules('src/index.js')],
});

export default ({ dist = 'dist' }) => [editor(dist), cli(dist), node(dist), library(dist)];
