import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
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

const editor = (dist) => ({
  ...shared,
  name: 'editor',
  entry: './src/editor/main.ts',
  output: { path: resolve(dist, 'editor'), clean: true },
  experiments: { css: true },
  plugins: [new HtmlWebpackPlugin({ template: 'src/editor/index.html' }), withoutNodeModules()],
  devServer: { host: '127.0.0.1' },
});

// Bundled because Node starts one file much faster than hundreds. Packages that load files of their own stay outside.
const cli = (dist) => ({
  ...modules(resolve(dist, 'cli')),
  name: 'cli',
  target: 'node20',
  entry: {
    pipewright: './src/cli/main.ts',
    node: './src/node/index.ts',
    'bake-task': './src/cli/bake-task.ts',
    'paint-thread': './src/cli/paint-thread.ts',
    'routing-thread': './src/cli/routing-thread.ts',
  },
  externals: ['@babylonjs/havok', 'draco3dgltf', /^meshoptimizer/, 'tinypool'],
  // Reading and parsing the code is much of a short command's time.
  optimization: { minimize: true },
  plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'pipewright.js' })],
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

/** The path in an `import` or `export` statement, or in an `import()`. */
const IMPORT_PATH = /(^(?:(?:import|export) [^'\n]* from|import) '|\bimport\(')([^'\n]+)/gm;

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

const emitModules = (entry) => (compiler) =>
  compiler.hooks.thisCompilation.tap('modules', (compilation) => {
    const files = compileModules(entry)
      .set('index.js', `export * from './${entry}';`)
      .set('package.json', JSON.stringify({ type: 'module', sideEffects: false }));
    for (const [name, text] of files) compilation.emitAsset(name, new webpack.sources.RawSource(text));
  });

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

export default ({ dist = 'dist' }) => [editor(dist), cli(dist), library(dist)];
