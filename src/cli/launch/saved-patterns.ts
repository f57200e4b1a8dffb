import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { adoptMasks, commonMasks } from '../../look/masks.js';
import { adoptPatterns, allPatterns } from '../../look/patterns.js';
import { SavedCode } from './saved-code.js';

// The patterns of wear and grain, and the masks, are the same for every project, so the build makes them for the paint thread.
function patternFile(): SavedCode {
  const script = fileURLToPath(new URL('./paint-thread.js', import.meta.url));
  return new SavedCode(`${script}.patterns`, readFileSync(script));
}

export const savePatterns = (): void =>
  patternFile().write(serialize({ patterns: Buffer.concat(allPatterns()), masks: commonMasks() }));

/** Without a sound file, each is made when it is first used. */
export function loadPatterns(): void {
  const bytes = patternFile().read();
  if (!bytes) return;
  const { patterns, masks } = deserialize(bytes) as { patterns: Buffer; masks: ReturnType<typeof commonMasks> };
  adoptPatterns(patterns);
  adoptMasks(masks);
}
