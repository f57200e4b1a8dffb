export * from '../core.js';
export { importPaths, type ImportResult } from '../paths/import-paths.js';
export { bake } from './bake.js';
export { writeFileAtomically } from './files.js';
export { loadHavok } from './havok.js';
export { loadProject } from './load-project.js';
