import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { BAKE_SETTINGS } from '../../../project/bake-settings.js';
import { attempt } from '../../actions/action.js';
import { bakeToFile } from '../../actions/bake-actions.js';
import { counted } from '../../../project/counted.js';
import { selectedPipes } from '../../actions/selection.js';
import { bakeSource } from '../../actions/setting-sources.js';
import { useEditor } from '../context.js';
import { SettingRow } from '../inspector/setting-row.js';
import { BakeForecastLine } from './bake-forecast.js';
import { Modal } from './modal.js';

/** The dialog has no field for `pipes`, because it offers to bake the selection instead. */
const SHOWN = Object.entries(BAKE_SETTINGS).filter(([name]) => name !== 'pipes');

export function BakeDialog(): VNode {
  const editor = useEditor();
  const { state, panels } = editor;
  const source = useMemo(() => bakeSource(panels.bakeOptions), [panels]);
  const selected = [...selectedPipes(state.selection.value)];
  const onlySelected = useSignal(false);
  const options = { ...panels.bakeOptions.value, pipes: onlySelected.value ? selected : [] };
  const run = (): void => {
    panels.dialog.value = undefined;
    void attempt(editor, () => bakeToFile(editor, { ...panels.bakeOptions.value, pipes: options.pipes }));
  };
  const count = onlySelected.value ? selected.length : state.project.value.pipes.length;
  const aside = (
    <label class="check">
      <input
        type="checkbox"
        disabled={selected.length === 0}
        checked={onlySelected.value}
        onChange={() => (onlySelected.value = !onlySelected.value)}
      />
      Selection only
    </label>
  );
  return (
    <Modal title="Bake" class="wide" submit={{ label: `Bake ${counted(count, 'pipe')}`, run }} aside={aside}>
      <BakeForecastLine options={options} />
      {SHOWN.map(([name, setting]) => (
        <div class="explained" key={name}>
          <SettingRow name={name} setting={setting} source={source} />
          <p class="muted">{setting.help}</p>
        </div>
      ))}
    </Modal>
  );
}
