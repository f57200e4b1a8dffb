import { batch } from '@preact/signals';
import { tidyTurn, turnOf } from '../../dress/hand/turns.js';
import type { Item } from '../../dress/piece.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { indexOfPlaced, placedKindOf, type PlacedItem } from '../../project/equipment-edits.js';
import { isBaked } from '../run-kinds.js';
import type { EditorState, Selected, SelectedItem } from '../state.js';
import { changeEquipment, drawnItem, isEndId, resetEquipment, type ItemChanges } from './equipment-edits.js';
import { canTurn, turnChanges, type ItemChoice } from './item-choices.js';
import { findPipe } from './pipe-edits.js';
import { selectedPipes, selectPipes } from './selection.js';

/** A selected item, as the project asks for it and as it was last drawn. It has at least one of the two. */
export interface ItemView {
  selected: SelectedItem;
  built: BuiltPipe;
  placed?: PlacedItem;
  drawn?: Item;
  choice: ItemChoice;
  turn: number;
}

function viewOf({ project, built: all }: EditorState, selected: Selected): ItemView | undefined {
  if (selected.kind !== 'equipment' || isEndId(selected.id)) return undefined;
  const [pipe, built] = [findPipe(project.value, selected.pipe), all.value.get(selected.pipe)];
  if (!pipe || !built || isBaked(pipe)) return undefined;
  const [placed, drawn] = [pipe.added?.[indexOfPlaced(pipe, selected.id)], drawnItem(built, selected.id)];
  const editable = drawn?.editable;
  if (!placed && !editable) return undefined;
  const kind = placed?.kind ?? placedKindOf(editable!.kind);
  const isChosen = placed && (placed.type ?? placed.part) !== undefined;
  const { type, part } = isChosen || !editable || placedKindOf(editable.kind) !== kind ? placed! : editable;
  const turn = placed?.turn ?? (editable ? turnOf(pipe, editable.forward, editable.toward) : 0);
  return { selected, built, placed, drawn, choice: { kind, type, part }, turn };
}

export const selectedItems = (state: EditorState): ItemView[] =>
  state.selection.value.flatMap((selected) => viewOf(state, selected) ?? []);

/** Changes the selected items as one undo step. They stay selected, under the ids that the hand gives them. */
export function changeItems(
  state: EditorState,
  label: string,
  changesOf: (view: ItemView) => ItemChanges | undefined,
): void {
  const views = selectedItems(state);
  const ids = new Map<Selected, SelectedItem>();
  batch(() => {
    state.history.edit(label, (project) => {
      for (const view of views) {
        const [{ selected, built }, changes] = [view, changesOf(view)];
        const id = changes && changeEquipment(findPipe(project, selected.pipe)!, built, selected.id, changes);
        if (id) ids.set(selected, { ...selected, id });
      }
    });
    state.selection.value = state.selection.value.map((selected) => ids.get(selected) ?? selected);
  });
}

export const isTurnable = ({ built, choice }: ItemView): boolean => canTurn(built.pipe, choice.kind);

export const turnItems = (state: EditorState, update: (turn: number) => number): void =>
  changeItems(state, 'Turn item', (view) =>
    isTurnable(view) ? turnChanges(view.choice.kind, tidyTurn(update(view.turn))) : undefined,
  );

/** Gives the selected items back to the settings, and selects their pipes. */
export function resetItems(state: EditorState): void {
  const views = selectedItems(state);
  batch(() => {
    state.history.edit('Reset item', (project) => {
      for (const { selected } of views) resetEquipment(findPipe(project, selected.pipe)!, selected.id);
    });
    state.selection.value = selectPipes(selectedPipes(state.selection.value));
  });
}
