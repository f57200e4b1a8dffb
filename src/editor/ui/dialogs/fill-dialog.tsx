import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { FILL_SETTINGS, resolveFillOptions } from '../../../project/fill-settings.js';
import { attempt } from '../../actions/action.js';
import { fillWithPipes } from '../../actions/fill-actions.js';
import { levelName } from '../../actions/names.js';
import { selectedLevels } from '../../actions/selection.js';
import { optionsSource } from '../../actions/setting-sources.js';
import { boxToFill, sectionKind } from '../../actions/view-actions.js';
import { useEditor } from '../context.js';
import { SettingRow } from '../inspector/setting-row.js';
import { Modal } from './modal.js';

export function FillDialog(): VNode {
  const editor = useEditor();
  const { state, panels } = editor;
  const source = useMemo(() => optionsSource(panels.fillOptions, resolveFillOptions), [panels]);
  const { levels } = state.project.value;
  const selected = [...selectedLevels(state.project.value, state.selection.value)];
  const level = selected.length === 1 && levels.length > 1 ? selected[0] : undefined;
  const hasBox = sectionKind(state) === 'box';
  const onlySelected = useSignal(true);
  const run = (): void => {
    panels.dialog.value = undefined;
    const options = {
      ...panels.fillOptions.value,
      box: boxToFill(state),
      level: onlySelected.value ? level : undefined,
    };
    void attempt(editor, () => fillWithPipes(editor, options));
  };
  const aside = level !== undefined && (
    <label class="check">
      <input type="checkbox" checked={onlySelected.value} onChange={() => (onlySelected.value = !onlySelected.value)} />
      Only {levelName(levels[level])}
    </label>
  );
  return (
    <Modal title="Fill with pipes" class="wide" submit={{ label: hasBox ? 'Fill the box' : 'Fill', run }} aside={aside}>
      <p class="muted">
        Adds pipes, trays and ducts that you can edit like any other.{' '}
        {hasBox
          ? 'They stay within the section box, up to the ceiling above it.'
          : 'To fill only a part, turn the section box on first.'}
      </p>
      {Object.entries(FILL_SETTINGS).map(([name, setting]) => (
        <div class="explained" key={name}>
          <SettingRow name={name} setting={setting} source={source} />
          <p class="muted">{setting.help}</p>
        </div>
      ))}
    </Modal>
  );
}
