import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { PipeSpec } from '../../../project/pipe.js';
import { BUILT_IN_PRESETS, type Preset } from '../../../project/presets.js';
import { attempt } from '../../actions/action.js';
import { chooseKitPreset, editKit } from '../../actions/kit-actions.js';
import { inWords } from '../../actions/names.js';
import { choosePreset, deletePreset } from '../../actions/preset-actions.js';
import { selectedSpecs } from '../../actions/route-actions.js';
import { useEditor } from '../context.js';
import { ActionButton } from '../controls/action-button.js';
import { IconButton } from '../controls/buttons.js';
import { common } from '../controls/edit.js';
import { KitPicture } from './kit-picture.js';
import { PresetPicture, PresetSketch } from './preset-picture.js';

/** `chosen` is empty for no preset, and undefined where the selected pipes differ. */
function PresetGrid({ chosen, choose }: { chosen: string | undefined; choose: (name?: string) => void }): VNode {
  const editor = useEditor();
  const { state } = editor;
  const kits = Object.keys(useComputed(() => state.project.value.kits).value ?? {});
  const own = useComputed(() => state.project.value.presets).value ?? {};
  const presets = Object.entries<Preset>({ '': {}, ...BUILT_IN_PRESETS, ...own }).filter(
    ([name, { kit }]) => kit !== name || !kits.includes(name),
  );
  return (
    <div class="presets" role="group" aria-label="Presets">
      {kits.map((name) => (
        <div class="preset" key={`kit ${name}`}>
          <button
            type="button"
            title={name}
            aria-pressed={name === chosen}
            onClick={() => chooseKitPreset(editor, name)}
          >
            <KitPicture kit={state.kits.value.get(name)} />
            <span class="text">{name}</span>
          </button>
          <IconButton
            icon="kit"
            label={`Edit kit ${name}`}
            onClick={() => void attempt(editor, () => editKit(editor, name))}
          />
        </div>
      ))}
      {presets.map(([name, preset]) => {
        const isOwn = Object.hasOwn(own, name);
        const label = isOwn ? name : inWords(name || 'plain steel');
        return (
          <div class="preset" key={name}>
            <button
              type="button"
              title={label}
              aria-pressed={name === chosen}
              onClick={() => choose(name || undefined)}
            >
              {preset.kit ? (
                <KitPicture kit={state.kits.value.get(preset.kit)} />
              ) : isOwn ? (
                <PresetSketch preset={preset} />
              ) : (
                <PresetPicture name={name} />
              )}
              <span class="text">{label}</span>
            </button>
            {isOwn && (
              <IconButton icon="delete" label={`Delete preset ${name}`} onClick={() => deletePreset(state, name)} />
            )}
          </div>
        );
      })}
    </div>
  );
}

export function NextPipePreset(): VNode {
  const { newPipePreset } = useEditor().state;
  return <PresetGrid chosen={newPipePreset.value ?? ''} choose={(name) => (newPipePreset.value = name)} />;
}

/** A pipe that has a style of its own and no preset is not plain steel. */
const presetOf = ({ preset, style }: PipeSpec): string | undefined => preset ?? (style ? undefined : '');

export function PresetPicker(): VNode {
  const { state } = useEditor();
  const chosen = useComputed(() => common(selectedSpecs(state).map(presetOf))).value;
  return (
    <div class="stack compact">
      <PresetGrid chosen={chosen} choose={(name) => choosePreset(state, name)} />
      <ActionButton id="savePreset" class="button small" labelled />
    </div>
  );
}
