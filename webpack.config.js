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

const editor = (dist) => ({
  ...shared,
  name: 'editor',
  entry: './src/editor/main.ts',
  output: { path: resolve(dist, 'editor'), clean: true },
  experiments: { css: true },
  plugins: [
    new HtmlWebpackPlugin({ template: 'src/editor/index.html' }),
    // The glTF writer imports these lazily, for a file reader that a browser never uses.
    new webpack.IgnorePlugin({ resourceRegExp: /^node:/ }),
  ],
  devServer: { host: '127.0.0.1' },
});

// Bundled because Node starts one file much faster than hundreds. Packages that carry WebAssembly stay outside.
const cli = (dist) => ({
  ...shared,
  name: 'cli',
  target: 'node20',
  entry: { pipewright: './src/cli/main.ts' },
  output: { path: resolve(dist, 'cli'), filename: '[name].js', chunkFilename: '[name].js', module: true, clean: true },
  experiments: { outputModule: true },
  externalsType: 'module-import',
  externals: ['@babylonjs/havok', 'draco3dgltf', /^meshoptimizer/],
  module: { ...shared.module, parser: { javascript: { importMeta: false, createRequire: false, url: false } } },
  optimization: { minimize: false },
  plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, entryOnly: true })],
});

export default ({ dist = 'dist' }) => [editor(dist), cli(dist)];
