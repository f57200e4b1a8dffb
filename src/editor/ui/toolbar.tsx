import type { VNode } from 'preact';
import { isEquipmentKind } from '../../project/equipment-edits.js';
import { ACTIONS, type ActionId } from '../actions/action-table.js';
import { perform } from '../actions/action.js';
import { useEditor } from './context.js';
import { ActionButton } from './controls/action-button.js';
import { ChoiceField } from './controls/choice-field.js';
import { Icon } from './icons.js';

const SNAP_STEPS = [0.01, 0.05, 0.1, 0.125, 0.25, 0.5, 1, 2];
const VIEWS = ['perspective', 'top', 'front', 'side'] as const;

function SnapStep(): VNode {
  const { snap } = useEditor().state;
  return (
    <ChoiceField
      label="Snap step"
      value={String(snap.value.step)}
      choices={SNAP_STEPS.map((step) => [String(step), `${step} m`])}
      onChoose={(step) => (snap.value = { on: true, step: Number(step) })}
    />
  );
}

function ViewChoice(): VNode {
  const editor = useEditor();
  return (
    <ChoiceField
      label="View"
      value={editor.viewport.view.value}
      choices={VIEWS.map((view) => [view, ACTIONS[view].label])}
      onChoose={(view) => perform(editor, ACTIONS[view as ActionId])}
    />
  );
}

/** One button for all the item tools. Their own buttons are in the tool's options. */
function AddItem(): VNode {
  const { tool } = useEditor().state;
  const isOn = isEquipmentKind(tool.value);
  return (
    <button
      type="button"
      class="tool"
      aria-label="Add item"
      aria-pressed={isOn}
      title="Add a valve, gauge, label, flange or support"
      onClick={() => isOn || (tool.value = 'valve')}
    >
      <Icon name="valve" />
      <span class="text">Add item</span>
    </button>
  );
}

const buttons = (...ids: ActionId[]): VNode[] => ids.map((id) => <ActionButton key={id} id={id} />);

/** The view tools are in the header, so that the toolbar keeps to one row on a laptop. */
export function ViewTools(): VNode {
  return (
    <div class="tools">
      {buttons('shortcuts', 'frame')}
      <ViewChoice />
    </div>
  );
}

export function Toolbar(): VNode {
  return (
    <section class="toolbar" aria-label="Tools">
      <div class="tools">
        <ActionButton id="import" labelled />
        {buttons('generate', 'save')}
      </div>
      <div class="tools">{buttons('undo', 'redo')}</div>
      <div class="tools">{buttons('move', 'rotate')}</div>
      <div class="tools">
        <ActionButton id="pipe" labelled />
        {buttons('outlets', 'bundle', 'cable')}
        <ActionButton id="fill" labelled />
      </div>
      <div class="tools">
        {buttons('via')}
        <AddItem />
      </div>
      <div class="tools">{buttons('box', 'keepOut')}</div>
      <div class="tools">
        {buttons('snap')}
        <SnapStep />
      </div>
      <div class="tools end">
        <ActionButton id="showSearch" labelled />
        {buttons('rebuild')}
      </div>
      <div class="tools">{buttons('sectionHeight', 'sectionBox', 'seeThrough')}</div>
    </section>
  );
}
