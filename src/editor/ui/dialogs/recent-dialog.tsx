import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { attempt } from '../../actions/action.js';
import { counted } from '../../../project/counted.js';
import { openRecent } from '../../actions/served-project.js';
import { isUntouched } from '../../storage/autosave.js';
import type { Session } from '../../storage/session-store.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import { Modal } from './modal.js';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function SessionRow({ session, onDelete }: { session: Session; onDelete: () => void }): VNode {
  const editor = useEditor();
  const isAsking = useSignal(false);
  const { name, project, unsaved, changedAt } = session;
  return (
    <li aria-label={name}>
      <div class="grow">
        <p class="text">
          <strong>{name}</strong> {unsaved && <span class="unsaved">Unsaved</span>}
        </p>
        <p class="muted">
          {when.format(changedAt)} · {counted(project.pipes.length, 'pipe')} · {counted(project.levels.length, 'level')}
        </p>
      </div>
      {isAsking.value && (
        <button type="button" class="button small danger" onClick={onDelete}>
          Delete for good
        </button>
      )}
      <button
        type="button"
        class="button small"
        onClick={() => void attempt(editor, () => openRecent(editor, session))}
      >
        Open
      </button>
      <IconButton icon="delete" label="Delete this copy" onClick={() => (isAsking.value = !isAsking.value)} />
    </li>
  );
}

/** The recovery copies in this browser, apart from the one that is open. */
export function RecentDialog(): VNode {
  const editor = useEditor();
  const { state, workspace } = editor;
  const { autosave } = workspace;
  const sessions = useSignal<Session[] | undefined>(undefined);
  const refresh = async (): Promise<void> => {
    const all = await autosave.store.list();
    sessions.value = all.filter((session) => session.id !== autosave.sessionId && !isUntouched(session));
  };
  const remove = async ({ id, name }: Session): Promise<void> => {
    if (!(await autosave.store.remove(id))) return state.notify(`"${name}" is open in another tab.`);
    autosave.retry();
    workspace.writeRecoveryCopy();
    await refresh();
  };
  useEffect(() => void attempt(editor, refresh), []);
  return (
    <Modal title="Recent work">
      <p class="muted">
        This browser keeps a copy of what you work on, levels included. Unsaved work stays until you delete it.
      </p>
      <ul class="list">
        {sessions.value?.map((session) => (
          <SessionRow key={session.id} session={session} onDelete={() => void attempt(editor, () => remove(session))} />
        ))}
        {sessions.value?.length === 0 && <li class="muted">Nothing yet, apart from the open project.</li>}
      </ul>
    </Modal>
  );
}
