import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The folders of `src`, lowest first. Each may import only those before it. */
const LAYERS =
  'math project generate level kit collision route paths parts dress look mesh bake plant problems fill view game node editor cli'.split(
    ' ',
  );
const KNOW_BABYLON = ['level', 'view', 'game', 'node', 'editor'];
const KNOW_NODE = ['node', 'cli'];
const EXAMPLE_GLOBALS = 'addEventListener console document fetch location URL URLSearchParams Worker'.split(' ');

function layerRule(layer, index) {
  const later = LAYERS.slice(index + 1).concat(layer === 'editor' ? ['node'] : []);
  const patterns = [];
  if (later.length > 0) patterns.push({ regex: `^(\\.\\./)+(${later.join('|')})/`, message: 'Imports run one way.' });
  if (!KNOW_BABYLON.includes(layer))
    patterns.push({ regex: '^@babylonjs/(?!havok)', message: 'The core has no engine.' });
  if (!KNOW_NODE.includes(layer)) patterns.push({ regex: '^node:', message: 'This folder also runs in a browser.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', 'coverage', '.scratch'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{src,shaders,bench,docs}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  LAYERS.map(layerRule),
  {
    files: ['src/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: "ExportNamedDeclaration > [kind='let']", message: "The CLI's bundle copies each export once." },
      ],
    },
  },
  {
    files: ['docs/examples/**/*.js'],
    languageOptions: { globals: Object.fromEntries(EXAMPLE_GLOBALS.map((name) => [name, 'readonly'])) },
  },
);
