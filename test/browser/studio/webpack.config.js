import configs from '../../../webpack.config.js';

const [{ resolve, module, performance, stats }] = configs({});

// One file, so that it can be put into a blank page with no server.
export default {
  mode: 'development',
  devtool: false,
  entry: './test/browser/studio/page.ts',
  output: { asyncChunks: false, publicPath: '' },
  cache: { type: 'filesystem', name: 'studio' },
  resolve,
  module,
  performance,
  stats,
};
