import type { VNode } from 'preact';
import { EQUIPMENT_KINDS, isEquipmentKind } from '../../project/equipment-edits.js';
import { BUILT_IN_PRESETS } from '../../project/presets.js';
import { ACTIONS } from '../actions/action-table.js';
import { inWords } from '../actions/names.js';
import { hangs } from '../run-kinds.js';
import { useEditor } from './context.js';
import { ActionButton } from './controls/action-button.js';
import { ChoiceField } from './controls/choice-field.js';
import { NumberField } from './controls/number-field.js';

const BUNDLE_SIZES = { min: 2, max: 16, step: 1, whole: true, unit: '' };

function CableOptions(): VNode {
  const { project, newCablePreset } = useEditor().state;
  const names = Object.keys({ ...BUILT_IN_PRESETS, ...project.value.presets });
  return (
    <section class="card tool-options" aria-label="Tool options">
      <h2>{ACTIONS.cable.label}</h2>
      <ChoiceField
        label="What to hang"
        value={newCablePreset.value}
        choices={names.filter((preset) => hangs({ preset }, project.value)).map((name) => [name, inWords(name)])}
        onChoose={(name) => (newCablePreset.value = name)}
      />
    </section>
  );
}

function ItemOptions({ title }: { title: string }): VNode {
  return (
    <section class="card tool-options" aria-label="Tool options">
      <div class="tools">
        {EQUIPMENT_KINDS.map((kind) => (
          <ActionButton key={kind} id={kind} />
        ))}
      </div>
      <h2 style={{ minWidth: '6.5em' }}>{title}</h2>
    </section>
  );
}

/** The options of the active tool, if it has any. */
export function ToolOptions(): VNode | null {
  const { tool, bundleSize, pinTees, project } = useEditor().state;
  if (tool.value === 'cable') return <CableOptions />;
  if (isEquipmentKind(tool.value)) return <ItemOptions title={ACTIONS[tool.value].label} />;
  if (tool.value !== 'bundle' && (tool.value !== 'pipe' || project.value.pipes.length === 0)) return null;
  return (
    <section class="card tool-options" aria-label="Tool options">
      <h2>{ACTIONS[tool.value].label}</h2>
      {tool.value === 'bundle' ? (
        <label>
          Pipes
          <NumberField
            label="Pipes in the bundle"
            value={bundleSize.value}
            range={BUNDLE_SIZES}
            edit={{ change: (update) => (bundleSize.value = update(bundleSize.value)) }}
          />
        </label>
      ) : (
        <label title="A click on a pipe makes a branch. With this off, the router picks the place for its tee.">
          <input type="checkbox" checked={pinTees.value} onChange={() => (pinTees.value = !pinTees.value)} />
          Pin tees where clicked
        </label>
      )}
    </section>
  );
}
