import { useSignal, type Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { findFill } from '../../../project/fills.js';
import { FILL_SETTINGS, resolveFillOptions, type FillOptions } from '../../../project/fill-settings.js';

import { attempt } from '../../actions/action.js';
import { fillWithPipes, redoFill } from '../../actions/fill-actions.js';
import { levelName } from '../../actions/names.js';
import { selectedLevels } from '../../actions/selection.js';
import { optionsSource } from '../../actions/setting-sources.js';
import { boxToFill, sectionKind } from '../../actions/view-actions.js';
import { useEditor } from '../context.js';
import { SettingRow } from '../inspector/setting-row.js';
import { Modal } from './modal.js';

function Settings({ options }: { options: Signal<FillOptions> }): VNode {
  const { kits = {} } = useEditor().state.project.value;
  const source = useMemo(() => optionsSource(options, resolveFillOptions), [options]);
  const offered = Object.entries(FILL_SETTINGS).filter(
    ([name]) => name !== 'kit' || Object.keys(kits).length > 0 || options.value.kit,
  );
  return (
    <>
      {offered.map(([name, setting]) => (
        <div class="explained" key={name}>
          <SettingRow name={name} setting={setting} source={source} />
          <p class="muted">{setting.help}</p>
        </div>
      ))}
    </>
  );
}

function RedoDialog({ name }: { name: string }): VNode {
  const editor = useEditor();
  const record = findFill(editor.state.project.value, name)!;
  const changed = Object.entries(record).filter(
    ([key, value]) => key in FILL_SETTINGS && value !== FILL_SETTINGS[key as keyof typeof FILL_SETTINGS].default,
  );
  const options = useSignal<FillOptions>(Object.fromEntries(changed));
  const run = (): void => {
    editor.panels.dialog.value = undefined;
    void attempt(editor, () => redoFill(editor, name, resolveFillOptions(options.value)));
  };
  return (
    <Modal title={name} class="wide" submit={{ label: 'Fill again', run }}>
      <p class="muted">
        Replaces the pipes of this fill. Those that you have edited stay, with the mains that they join.
      </p>
      <Settings options={options} />
    </Modal>
  );
}

function NewFillDialog(): VNode {
  const editor = useEditor();
  const { state, panels } = editor;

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
        Adds mains with their branches and cables, which you can edit like any other.{' '}
        {hasBox
          ? 'They stay within the section box, up to the ceiling above it.'
          : 'To fill only a part, turn the section box on first.'}
      </p>
      <Settings options={panels.fillOptions} />
    </Modal>
  );
}

export const FillDialog = ({ redo }: { redo?: string }): VNode =>
  redo === undefined ? <NewFillDialog /> : <RedoDialog name={redo} />;
