import { resolve } from 'node:path';
import HtmlWebpackPlugin from 'html-webpack-plugin';
import configs from '../../../webpack.config.js';

const [editor] = configs({});

/** Bundles one script as a game would, where `pipewright` is the library's source. */
export default ({ entry, mode }) => ({
  mode,
  devtool: false,
  entry: resolve(entry),
  output: { asyncChunks: false },
  cache: {
    type: 'filesystem',
    cacheLocation: resolve('node_modules/.cache/pages', encodeURIComponent(resolve(entry))),
  },
  resolve: { ...editor.resolve, alias: { pipewright$: resolve('src/index.ts') } },
  module: editor.module,
  optimization: editor.optimization,
  plugins: [new HtmlWebpackPlugin(), ...editor.plugins.filter((plugin) => !(plugin instanceof HtmlWebpackPlugin))],
  performance: false,
  stats: editor.stats,
});
