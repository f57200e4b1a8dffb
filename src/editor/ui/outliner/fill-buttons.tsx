import type { VNode } from 'preact';
import { attempt } from '../../actions/action.js';
import { redoFill, rerollFill } from '../../actions/fill-actions.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';

/** The buttons on a fill's row. */
export function FillButtons({ name }: { name: string }): VNode {
  const editor = useEditor();
  return (
    <>
      <IconButton
        icon="dice"
        label={`Re-roll ${name}`}
        title="Re-roll: another set of pipes. Those that you edited stay."
        onClick={() => void attempt(editor, () => rerollFill(editor, name))}
      />
      <IconButton
        icon="rebuild"
        label={`Redo ${name}`}
        title="Redo: fit it to the level as it is now. Pipes that you edited stay."
        onClick={() => void attempt(editor, () => redoFill(editor, name))}
      />
      <IconButton
        icon="settings"
        label={`Settings of ${name}`}
        onClick={() => (editor.panels.dialog.value = { kind: 'fill', redo: name })}
      />
    </>
  );
}
