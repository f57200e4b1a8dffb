import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { Editor } from '../actions/editor.js';
import { formatCount } from '../actions/format.js';
import { useEditor } from './context.js';
import { Icon } from './icons.js';

const MAX_LISTED = 100;

function showFailure({ state, viewport }: Editor, pipe: string): void {
  state.selection.value = [{ kind: 'pipe', pipe }];
  const failure = state.built.value.get(pipe)?.route.failure;
  if (failure) viewport.framePlace(failure.place);
}

function Problem({ title, text, onClick }: { title: string; text: string; onClick: () => void }): VNode {
  return (
    <li>
      <button type="button" onClick={onClick}>
        <Icon name="failed" size={14} />
        <span>
          <strong>{title}</strong> {text}
        </span>
      </button>
    </li>
  );
}

/** Failed routes and missing files. Choosing a route frames the place where it is blocked. */
export function Problems(): VNode {
  const editor = useEditor();
  const { state, panels, workspace } = editor;
  // As text, so that a drag that changes no message draws nothing.
  const json = useComputed(() =>
    JSON.stringify(
      [...state.built.value]
        .filter(([name, { route }]) => route.failure && panels.pipesByName.value.has(name))
        .map(([name, { route }]) => [name, route.message]),
    ),
  );
  const failures = JSON.parse(json.value) as [name: string, message: string][];
  const missing = workspace.library.missing.value;
  const count = failures.length + missing.length + workspace.library.faults.value.length;
  return (
    <section class="problems" aria-label="Problems">
      <h2>
        Problems <span class={count > 0 ? 'badge warning' : 'count'}>{count > 0 ? formatCount(count) : 'None'}</span>
      </h2>
      <ul class="scroll">
        {missing.map((file) => (
          <Problem
            key={`file ${file}`}
            title={file}
            text="is missing. Pipes route as if it were not there."
            onClick={() => (panels.dialog.value = { kind: 'missing' })}
          />
        ))}
        {workspace.library.faults.value.map((fault) => (
          <Problem key={fault} title="A level is left out." text={fault} onClick={() => state.notify(fault, 'error')} />
        ))}
        {failures.slice(0, MAX_LISTED).map(([name, message]) => (
          <Problem key={`pipe ${name}`} title={name} text={message} onClick={() => showFailure(editor, name)} />
        ))}
        {failures.length > MAX_LISTED && <li class="empty">and {formatCount(failures.length - MAX_LISTED)} more</li>}
      </ul>
    </section>
  );
}
