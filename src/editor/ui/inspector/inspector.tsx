import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { DEMO_NAME } from '../../actions/open-actions.js';
import { ownerKey, selectedPipes } from '../../actions/selection.js';
import { useEditor } from '../context.js';
import { ActionButton } from '../controls/action-button.js';
import { ItemInspector, showsItems } from './item-inspector.js';
import { LevelInspector } from './level-inspector.js';
import { PipeInspector } from './pipe-inspector.js';
import { NextPipePreset } from './preset-picker.js';

function OtherDemo(): VNode | null {
  const { state, workspace } = useEditor();
  const isPlant = useComputed(() => state.project.value.levels.some(({ generate }) => generate)).value;
  if (workspace.name.value !== DEMO_NAME) return null;
  return <ActionButton key={isPlant} id={isPlant ? 'demo' : 'plantDemo'} class="button" labelled />;
}

function NextPipe(): VNode {
  return (
    <>
      <div class="panel-head">
        <h2>Next pipe</h2>
      </div>
      <div class="scroll">
        <section class="summary">
          <p class="muted">Choose a look and add a pipe, or select something to see its settings.</p>
          <NextPipePreset />
        </section>
      </div>
      <div class="summary panel-foot">
        <ActionButton id="pipe" class="button" labelled />
        <OtherDemo />
      </div>
    </>
  );
}

/** Shows the selected items, pipes or levels. While a pipe is being added, it shows that pipe's preset. */
export function Inspector(): VNode {
  const { state } = useEditor();
  const { selection, tool } = state;
  const isItem = useComputed(() => showsItems(state)).value;
  const isAdding = useComputed(() => tool.value === 'pipe' || tool.value === 'bundle').value;
  // Picking another point of the same pipe keeps the form as it is.
  const subject = useComputed(() => [...new Set(selection.value.map(ownerKey))].join('\n')).value;
  const names = [...selectedPipes(selection.peek())];
  return (
    <aside class="panel inspector" aria-label="Inspector">
      {isAdding || !subject ? (
        <NextPipe />
      ) : isItem ? (
        <ItemInspector />
      ) : names.length > 0 ? (
        <PipeInspector key={subject} names={names} />
      ) : (
        <LevelInspector key={subject} />
      )}
    </aside>
  );
}
