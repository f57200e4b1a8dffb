import * as z from 'zod';
import { vectorSchema } from '../../project/setting.js';
import { storedSignal } from '../storage/stored-signal.js';
import type { Editor } from './editor.js';
import { levelName } from './names.js';

const lastViewSchema = z.object({
  /** Tells one project from another. */
  subject: z.string(),
  pose: z.object({
    view: z.enum(['perspective', 'top', 'front', 'side']),
    eye: vectorSchema,
    yaw: z.number(),
    pitch: z.number(),
    range: z.number().positive(),
  }),
  section: z.object({ min: vectorSchema, max: vectorSchema }).optional(),
});

const subjectOf = ({ workspace, state }: Editor): string =>
  JSON.stringify([workspace.name.value, state.project.value.levels.slice(0, 1).map(levelName)]);

/** Stores the camera and the section whenever the page is left. Returns a function that restores them. */
export function keepLastView(editor: Editor): () => void {
  const { state, viewport } = editor;
  const stored = storedSignal('lastView', lastViewSchema.optional(), undefined);
  const last = stored.value;
  const note = (): void => {
    if (!state.opening.value)
      stored.value = { subject: subjectOf(editor), pose: viewport.pose.value, section: state.section.value };
  };
  addEventListener('pagehide', note);
  document.addEventListener('visibilitychange', () => document.hidden && note());
  return () => {
    if (last?.subject !== subjectOf(editor)) return;
    viewport.pose.value = last.pose;
    state.section.value = last.section;
  };
}
