import type { Editor } from './editor.js';

export type PipeStatus = 'routing' | 'routed' | 'failed' | 'error' | 'locked' | 'baked' | 'path';

export const STATUS_WORDS: Record<PipeStatus, string> = {
  routing: 'Routing',
  routed: 'Routed',
  failed: 'No route',
  error: 'Cuts something',
  locked: 'Route locked',
  baked: 'Baked in place',
  path: 'Fixed path',
};

export function statusOf({ state, panels }: Editor, name: string): PipeStatus {
  const [spec, built] = [panels.pipesByName.value.get(name), state.built.value.get(name)];
  if (!spec || !built) return 'routing';
  if (built.route.failure) return 'failed';
  if (panels.pipesWithErrors.value.has(name)) return 'error';
  if (spec.baked) return 'baked';
  if (spec.locked) return 'locked';
  return spec.path ? 'path' : 'routed';
}
