import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { counted } from '../../../project/counted.js';
import { isBuiltInName, savePreset, selectedLook } from '../../actions/preset-actions.js';
import { selectedSpecs } from '../../actions/route-actions.js';
import { useEditor } from '../context.js';
import { isBaked } from '../../run-kinds.js';
import { Modal } from './modal.js';

export function PresetDialog(): VNode {
  const { state, panels } = useEditor();
  const name = useSignal('');
  const wanted = name.value.trim();
  const { presets = {}, pipes } = state.project.value;
  const replaces = Object.hasOwn(presets, wanted);
  const isTaken = !replaces && isBuiltInName(wanted);
  const { model, alike } = selectedLook(state);
  const differing = selectedSpecs(state).length - alike.size;
  const others = pipes.filter((pipe) => replaces && pipe.preset === wanted && !alike.has(pipe));
  const baked = others.filter(isBaked).length;
  const warnings = [
    isTaken && 'A built-in preset has this name. Choose another.',
    differing > 0 && `The selected pipes differ, so this saves the look of ${model.name}.`,
    others.length > baked && `Replacing it also restyles ${counted(others.length - baked, 'other pipe')}.`,
    baked > 0 && `${counted(baked, 'baked pipe')} will keep the old look.`,
  ].filter(Boolean);
  const run = (): void => {
    savePreset(state, wanted);
    panels.dialog.value = undefined;
  };
  return (
    <Modal title="Save as preset" submit={{ label: replaces ? 'Replace' : 'Save', run, disabled: !wanted || isTaken }}>
      <p class="muted">The pipe's size, look, fittings, equipment and supports, kept in this project.</p>
      <input
        type="text"
        class="field"
        aria-label="Preset name"
        placeholder="Name"
        maxLength={60}
        autofocus
        value={name.value}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
      {warnings.length > 0 && <p class="note warning">{warnings.join(' ')}</p>}
    </Modal>
  );
}
