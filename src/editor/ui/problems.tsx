import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Problem } from '../../problems/problem.js';
import { isKitPath } from '../../project/kit-file.js';
import { formatCount } from '../actions/format.js';
import { levelName } from '../actions/names.js';
import { fixProblem, problemsOf, showProblem } from '../actions/problem-actions.js';
import { useEditor } from './context.js';
import { Icon } from './icons.js';
import { stableList } from './stable-list.js';

const MAX_LISTED = 100;

interface RowProps {
  severity?: Problem['severity'];
  title: string;
  text: string;
  onClick: () => void;
  children?: ComponentChildren;
}

function Row({ severity = 'error', title, text, onClick, children }: RowProps): VNode {
  return (
    <li data-severity={severity}>
      <button type="button" class="problem" title={severity === 'error' ? 'Error' : 'Warning'} onClick={onClick}>
        <Icon name={severity === 'error' ? 'error' : 'failed'} size={14} />
        <span>
          <strong>{title}</strong> {text}
        </span>
      </button>
      {children}
    </li>
  );
}

function ProblemRow({ problem }: { problem: Problem }): VNode {
  const editor = useEditor();
  const { severity, pipe, level, message, fix } = problem;
  const title = pipe ?? levelName(editor.state.project.value.levels[level!] ?? {});
  return (
    <Row severity={severity} title={title} text={message} onClick={() => showProblem(editor, problem)}>
      {fix && (
        <button type="button" class="button small" onClick={() => fixProblem(editor.state, fix)}>
          {fix.label}
        </button>
      )}
    </Row>
  );
}

/** The project's problems, after the levels that the editor could not load. Choosing one frames its place. */
export function Problems(): VNode {
  const editor = useEditor();
  const { state, panels, workspace } = editor;
  const problems = useMemo(() => stableList(() => problemsOf(editor), Object.is), [editor]).value;
  const total = problems.length;
  // A drag changes few problems, and Preact skips the rows that it has drawn before.
  const drawn = useRef(new Map<string, VNode>());
  drawn.current = new Map(
    problems.slice(0, MAX_LISTED).map((problem) => {
      const key = JSON.stringify(problem);
      return [key, drawn.current.get(key) ?? <ProblemRow key={key} problem={problem} />];
    }),
  );
  const missing = workspace.library.missing.value;
  const count = total + missing.length + workspace.library.faults.value.length;
  return (
    <section class="problems" aria-label="Problems">
      <h2>
        Problems <span class={count > 0 ? 'badge warning' : 'count'}>{count > 0 ? formatCount(count) : 'None'}</span>
      </h2>
      <ul class="scroll">
        {missing.map((file) => (
          <Row
            key={`file ${file}`}
            title={file}
            text={
              isKitPath(file)
                ? 'is missing. Its pipes keep their settings.'
                : 'is missing. Pipes route as if it were not there.'
            }
            onClick={() => (panels.dialog.value = { kind: 'missing' })}
          />
        ))}
        {workspace.library.faults.value.map((fault) => (
          <Row key={fault} title="A level is left out." text={fault} onClick={() => state.notify(fault, 'error')} />
        ))}
        {[...drawn.current.values()]}
        {total > MAX_LISTED && <li class="empty">and {formatCount(total - MAX_LISTED)} more</li>}
      </ul>
    </section>
  );
}
