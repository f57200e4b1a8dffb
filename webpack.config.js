import { resolve } from 'node:path';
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
    'routing-thread': './src/cli/routing-thread.ts',
  },
  externals: ['@babylonjs/havok', 'draco3dgltf', /^meshoptimizer/, 'tinypool'],
  plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'pipewright.js' })],
});

// Babylon.js stays outside, so that a game and its pipes share one copy.
const library = (dist) => ({
  ...modules(resolve(dist, 'library')),
  name: 'library',
  target: ['web', 'es2022'],
  entry: { index: './src/index.ts' },
  externals: [/^@babylonjs\//],
  plugins: [withoutNodeModules()],
});

export default ({ dist = 'dist' }) => [editor(dist), cli(dist), library(dist)];
