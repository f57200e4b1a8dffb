import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { adoptPatterns, allPatterns } from '../../look/patterns.js';
import { SavedCode } from './saved-code.js';

// The patterns of wear and grain are the same for every project, so the build makes them for the paint thread.
function patternFile(): SavedCode {
  const script = fileURLToPath(new URL('./paint-thread.js', import.meta.url));
  return new SavedCode(`${script}.patterns`, readFileSync(script));
}

export const savePatterns = (): void => patternFile().write(Buffer.concat(allPatterns()));

/** Without a sound file, each pattern is made when it is first used. */
export function loadPatterns(): void {
  const bytes = patternFile().read();
  if (bytes) adoptPatterns(bytes);
}
