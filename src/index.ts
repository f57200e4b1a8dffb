export * from './core.js';
export type { GamePipe } from './game/game-pipe.js';
export { Pipeworks, type PipeworksOptions } from './game/pipeworks.js';
export { createEnvironment } from './view/environment.js';
export { PipeView } from './view/pipe-view.js';
export { SearchView } from './view/search-view.js';
