import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { whyNotAsAsked } from '../../../problems/validators/unplaced-equipment.js';
import { counted } from '../../../project/counted.js';
import { FITTING_SETTINGS } from '../../../project/dress-settings.js';
import { indexOfPlaced } from '../../../project/equipment-edits.js';
import { MAX_LABEL_LENGTH } from '../../../project/equipment.js';
import { isEndId } from '../../actions/equipment-edits.js';
import {
  changeItems,
  isTurnable,
  resetItems,
  selectedItems,
  turnItems,
  type ItemView,
} from '../../actions/item-actions.js';
import { canFlip, choiceChanges, choicesFor, nameOfChoice } from '../../actions/item-choices.js';
import { inWords } from '../../actions/names.js';
import { selectedPipes, selectPipes } from '../../actions/selection.js';
import { pipeSource } from '../../actions/setting-sources.js';
import type { EditorState } from '../../state.js';
import { useEditor } from '../context.js';
import { ActionButton } from '../controls/action-button.js';
import { ChoiceField } from '../controls/choice-field.js';
import { common, type Edit } from '../controls/edit.js';
import { NumberField } from '../controls/number-field.js';
import { scrub } from '../controls/scrub.js';
import { TextField } from '../controls/text-field.js';
import { Icon } from '../icons.js';
import { Row, SettingRow } from './setting-row.js';

const TURNS = { min: -360, max: 360, step: 15, unit: '°' };

const selectedEnds = ({ selection }: EditorState): ('start' | 'end')[] => [
  ...new Set(selection.value.flatMap((item) => (item.kind === 'equipment' && isEndId(item.id) ? item.id : []))),
];

/** Whether the selection is items alone, of which some are still there. */
export const showsItems = (state: EditorState): boolean =>
  state.selection.value.every(({ kind }) => kind === 'equipment') &&
  selectedItems(state).length + selectedEnds(state).length > 0;

function KindRow({ views }: { views: ItemView[] }): VNode {
  const { state } = useEditor();
  const [first, ...rest] = views.map(({ built: { pipe } }) => choicesFor(pipe, state.kits.value.get(pipe.kit)));
  const choices = new Map(first.map((choice) => [nameOfChoice(choice), choice]));
  const names = [...choices.keys()].filter((name) => rest.every((list) => list.map(nameOfChoice).includes(name)));
  const name = common(views.map(({ choice }) => nameOfChoice(choice)));
  return (
    <Row label="Kind" help="What this item is. It stays in its place.">
      <ChoiceField
        label="Kind"
        value={names.find((one) => one === name)}
        choices={names.map((one) => [one, one])}
        onChoose={(one) =>
          changeItems(state, 'Change item', ({ choice }) => choiceChanges(choice.kind, choices.get(one)!))
        }
      />
    </Row>
  );
}

function TurnRow({ views }: { views: ItemView[] }): VNode {
  const { state } = useEditor();
  const { history } = state;
  const edit: Edit<number> = {
    change: (update) => turnItems(state, update),
    begin: () => history.beginGesture('Turn item'),
    end: () => history.endGesture(),
    cancel: () => history.cancelGesture(),
    refuse: (message) => state.notify(message),
  };
  const isTurned = views.some(({ placed }) => placed?.turn !== undefined);
  const reset = (): void => changeItems(state, 'Reset turn', ({ placed }) => placed && { turn: undefined });
  return (
    <Row
      label="Turn"
      help="Degrees round the pipe from its top. A support goes to the surface that it points at."
      onReset={isTurned ? reset : undefined}
      onLabelPress={(event) => scrub(event, TURNS, edit)}
    >
      <NumberField label="Turn" value={common(views.map(({ turn }) => turn))} range={TURNS} edit={edit} />
    </Row>
  );
}

function ItemRows({ views }: { views: ItemView[] }): VNode {
  const { state } = useEditor();
  const flip = common(views.map(({ placed }) => placed?.flip === true));
  const setText = (text: string): void =>
    changeItems(state, 'Change label', () => ({ text: text.trim() || undefined }));
  return (
    <>
      <KindRow views={views} />
      {views.every(isTurnable) && <TurnRow views={views} />}
      {views.every(({ choice }) => canFlip(choice)) && (
        <Row label="Flip" help="Reverses a lever, the face of an upright dial, or a label's arrow.">
          <input
            type="checkbox"
            aria-label="Flip"
            checked={flip === true}
            indeterminate={flip === undefined}
            onChange={() => changeItems(state, 'Flip item', () => ({ flip: !flip || undefined }))}
          />
        </Row>
      )}
      {views.every(({ choice }) => choice.kind === 'label' && choice.part === undefined) && (
        <Row label="Text" help="This label's own text. Left empty, it says what the pipe's other labels say.">
          <TextField
            class="field"
            aria-label="Text"
            maxLength={MAX_LABEL_LENGTH}
            value={common(views.map(({ placed }) => placed?.text ?? ''))}
            onCommit={setText}
          />
        </Row>
      )}
    </>
  );
}

/** The selected supports, flanges, valves, gauges, labels and end fittings. */
export function ItemInspector(): VNode {
  const { state } = useEditor();
  const source = useMemo(() => pipeSource(state), [state]);
  const [views, ends] = [useComputed(() => selectedItems(state)).value, selectedEnds(state)];
  const selection = state.selection.value;
  const pipes = [...selectedPipes(selection)];
  const [view] = views;
  const name = view ? nameOfChoice(view.choice) : `${inWords(ends[0] ?? '')} fitting`;
  const [warning] = views.flatMap(
    ({ built, selected }) => whyNotAsAsked(built, indexOfPlaced(built.pipe, selected.id)) ?? [],
  );
  return (
    <>
      <div class="panel-head inspected">
        <Icon name="valve" />
        <h2>{selection.length > 1 ? counted(selection.length, 'item') : name}</h2>
        <ActionButton id="frame" class="icon-button" />
        <ActionButton id="delete" class="icon-button" />
      </div>
      <div class="scroll">
        <section class="summary">
          <p class="muted">
            {ends.length === 0 && views.every(({ placed }) => placed) ? 'Placed by hand on ' : 'On '}
            <button type="button" class="link" onClick={() => (state.selection.value = selectPipes(pipes))}>
              {pipes.length === 1 ? pipes[0] : counted(pipes.length, 'pipe')}
            </button>
            {views.length > 0 && '. Drag it along the pipe, or round it with Rotate.'}
          </p>
          {warning && (
            <p class="note warning" role="alert">
              {warning}
            </p>
          )}
        </section>
        <section class="group" aria-label="Item">
          <fieldset>
            {views.length > 0 && <ItemRows views={views} />}
            {ends.map((end) => (
              <SettingRow
                key={end}
                name={`${end}Fitting`}
                setting={FITTING_SETTINGS[`${end}Fitting`]}
                source={source}
              />
            ))}
          </fieldset>
        </section>
        {views.length > 0 && (
          <section class="summary">
            <div class="buttons">
              {views.some(isTurnable) && <ActionButton id="turnItem" class="button small" labelled />}
              {views.every(({ placed }) => placed?.replaces) && (
                <button type="button" class="button small" onClick={() => resetItems(state)}>
                  Back to automatic
                </button>
              )}
            </div>
          </section>
        )}
      </div>
    </>
  );
}
