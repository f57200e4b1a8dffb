import { fileURLToPath } from 'node:url';
import { CachedScript } from './cached-script.js';

/** The bundle of `cli/main.ts`. Each run of it is one command. */
export const loadCommands = (): CachedScript =>
  new CachedScript(fileURLToPath(new URL('./commands.js', import.meta.url)));
