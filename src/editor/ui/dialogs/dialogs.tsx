import type { VNode } from 'preact';
import { attempt } from '../../actions/action.js';
import type { Question } from '../../actions/editor.js';
import { chooseFiles, chooseFolder } from '../../actions/import-actions.js';
import { useEditor } from '../context.js';
import { Icon } from '../icons.js';
import { BakeDialog } from './bake-dialog.js';
import { BillDialog } from './bill-dialog.js';
import { FillDialog } from './fill-dialog.js';
import { ImportDialog } from './import-dialog.js';
import { KitDialog } from './kit-dialog.js';
import { Modal } from './modal.js';
import { PathsDialog } from './paths-dialog.js';
import { PresetDialog } from './preset-dialog.js';
import { RecentDialog } from './recent-dialog.js';
import { ShortcutsDialog } from './shortcuts-dialog.js';

function ConfirmDialog({ title, text, verb, isSafe, onConfirm }: Question & { onConfirm: () => void }): VNode {
  const { panels } = useEditor();
  const run = (): void => {
    onConfirm();
    panels.dialog.value = undefined;
  };
  const button = (
    <button type="button" class={`button ${isSafe ? 'primary' : 'danger'}`} onClick={run}>
      {verb}
    </button>
  );
  return (
    <Modal title={title} closeLabel="Cancel" aside={button}>
      <p>{text}</p>
    </Modal>
  );
}

function MissingDialog(): VNode {
  const editor = useEditor();
  const folderButton = (
    <button type="button" class="button" onClick={() => void attempt(editor, () => chooseFolder(editor))}>
      Choose a folder…
    </button>
  );
  return (
    <Modal
      title="Missing level files"
      closeLabel="Later"
      submit={{ label: 'Choose files…', run: () => void attempt(editor, () => chooseFiles(editor)) }}
      aside={folderButton}
    >
      <p class="muted">
        Choose these files or drop them here, with any side files. Until then, the project keeps their places and tags.
      </p>
      <ul class="list">
        {editor.workspace.library.missing.value.map((file) => (
          <li key={file}>
            <Icon name="failed" /> <span class="text">{file}</span>
          </li>
        ))}
      </ul>
    </Modal>
  );
}

const PLAIN_DIALOGS = {
  bake: BakeDialog,
  bill: BillDialog,

  missing: MissingDialog,
  preset: PresetDialog,
  recent: RecentDialog,
  shortcuts: ShortcutsDialog,
};

export function Dialogs(): VNode | null {
  const dialog = useEditor().panels.dialog.value;
  if (!dialog) return null;
  if (dialog.kind === 'import') return <ImportDialog key={dialog} imports={dialog.imports} picked={dialog.picked} />;
  if (dialog.kind === 'kit') return <KitDialog key={dialog} pending={dialog.pending} />;
  if (dialog.kind === 'fill') return <FillDialog key={dialog} redo={dialog.redo} />;
  if (dialog.kind === 'paths') return <PathsDialog key={dialog} picked={dialog.picked} />;
  if (dialog.kind === 'confirm') return <ConfirmDialog key={dialog} {...dialog} />;
  const Plain = PLAIN_DIALOGS[dialog.kind];
  return <Plain />;
}
