import { kindOf } from '../../project/run-kind.js';
import { RUN_KINDS } from '../run-kinds.js';
import type { Editor } from './editor.js';

/** The words and the icon for each state that a pipe can be in. A pipe with no fault shows its kind. */
export const STATUSES = {
  routing: { status: 'Routing', icon: 'routing' },
  failed: { status: 'No route', icon: 'failed' },
  error: { status: 'Cuts something', icon: 'error' },
  ...RUN_KINDS,
} as const;

export function statusOf({ state, panels }: Editor, name: string): keyof typeof STATUSES {
  const [spec, built] = [panels.pipesByName.value.get(name), state.built.value.get(name)];
  if (!spec || !built) return 'routing';
  if (built.route.failure) return 'failed';
  return panels.pipesWithErrors.value.has(name) ? 'error' : kindOf({ ...spec, style: built.pipe.style });
}
