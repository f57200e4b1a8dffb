const ES_MODULE_PACKAGES = [
  '@babylonjs/(core|gui|loaders|materials)',
  '@exodus/bytes',
  'earcut',
  'fast-png',
  'flatqueue',
  'iobuffer',
  'meshoptimizer',
  'potpack',
  'preact',
  'property-graph',
  'three',
];

const shared = {
  testEnvironment: 'node',
  // Reaching a global through jest's sandbox makes numeric code several times slower.
  sandboxInjectedGlobals: ['Math'],
  transform: { '\\.(ts|m?js)$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  transformIgnorePatterns: [`/node_modules/(?!(${ES_MODULE_PACKAGES.join('|')})/)`],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/.scratch/'],
};

export default {
  testTimeout: 120_000,
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      testPathIgnorePatterns: ['/test/browser/', '/test/package/'],
    },
    { ...shared, displayName: 'package', testMatch: ['<rootDir>/test/package/**/*.test.ts'] },
    { ...shared, displayName: 'browser', testMatch: ['<rootDir>/test/browser/**/*.test.ts'] },
  ],
};
