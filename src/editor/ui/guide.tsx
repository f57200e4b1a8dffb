import { useComputed, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import * as z from 'zod';
import { storedSignal } from '../storage/stored-signal.js';
import { useEditor } from './context.js';
import { ActionButton } from './controls/action-button.js';
import { IconButton } from './controls/buttons.js';

const STEPS = [
  { title: 'Add a pipe', text: 'Click one surface for its start and another for its end.', action: 'pipe' },
  { title: 'Drag an end', text: 'Click an end of a pipe and drag an arrow. The route follows.', action: undefined },
  { title: 'Bake it', text: 'All pipes become one mesh, ready for your engine.', action: 'bake' },
  { title: 'Now your own level', text: 'Drop a GLB, glTF, FBX, OBJ or STL file on the window.', action: 'import' },
] as const;

/** The last step, for somebody who has come this far in a level of their own. */
const SAVE_STEP = {
  title: 'Keep your work',
  text: 'One file can hold the pipes and their levels.',
  action: 'saveWithLevels',
} as const;

const step = storedSignal(
  'guideStep',
  z
    .int()
    .min(0)
    .max(STEPS.length - 1),
  0,
);

/** Walks a newcomer to a baked pipe. Each step ends when they have done it. */
export function Guide(): VNode {
  const { state, panels } = useEditor();
  useSignalEffect(() => {
    const { undoLabel = '', inGesture } = state.history;
    if (panels.hasBaked.value && step.peek() > 0) step.value = 3;
    else if (step.peek() === 0 && undoLabel === 'Add pipe') step.value = 1;
    else if (step.peek() === 1 && !inGesture && /^(Move|Drag)/.test(undoLabel)) step.value = 2;
  });
  const hasOwnLevel = useComputed(() => state.project.value.levels.some(({ file }) => file)).value;
  const isLast = step.value === STEPS.length - 1;
  const { title, text, action } = isLast && hasOwnLevel ? SAVE_STEP : STEPS[step.value];
  const close = (): void => {
    panels.guideOpen.value = panels.hasBaked.value = false;
    step.value = 0;
  };
  return (
    <section class="card guide" aria-label="First steps">
      <div class="card-head">
        <span class="count">
          {step.value + 1}/{STEPS.length}
        </span>
        <h2 aria-live="polite">{title}</h2>
        <IconButton icon="close" label="Close first steps" onClick={close} />
      </div>
      <p>{text}</p>
      <div class="buttons">
        {action && <ActionButton key={action} id={action} class="button small" labelled />}
        <span class="grow" />
        <button type="button" class="link" onClick={isLast ? close : () => step.value++}>
          {isLast ? 'Done' : 'Skip'}
        </button>
      </div>
    </section>
  );
}
