import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { counted } from '../../project/counted.js';
import type { Task } from '../state.js';
import type { AutosaveStatus } from '../storage/autosave.js';
import { useEditor } from './context.js';
import { Icon, type IconName } from './icons.js';

function TaskView({ task: { label, progress, cancel } }: { task: Task }): VNode {
  return (
    <span class="task">
      <span class="text">{label}</span>
      <progress aria-label={label} {...(progress !== undefined && { value: progress })} key={progress === undefined} />
      {cancel && (
        <button type="button" class="link" onClick={cancel}>
          Cancel
        </button>
      )}
    </span>
  );
}

export function Tasks(): VNode {
  const { state, panels } = useEditor();
  const asked = panels.tasks.value.at(-1);
  // Each move of a drag is routed, so the bar would flicker. It shows then only for routing that takes a while.
  const routing = useComputed(() => {
    const task = state.routing.value;
    return state.history.inGesture && task?.progress === undefined ? undefined : task;
  }).value;
  const task = asked ?? routing;
  // Routing comes and goes with every drag, which a screen reader should not have to hear.
  return <span aria-live={asked ? 'polite' : 'off'}>{task && <TaskView task={task} />}</span>;
}

function Hint(): VNode {
  const { panels, viewport } = useEditor();
  return <span class="text grow">{panels.help.value ?? viewport.hint.value}</span>;
}

function Totals(): VNode {
  const { project, levelMeshes } = useEditor().state;
  const pipes = useComputed(() => project.value.pipes.length).value;
  const triangles = useComputed(() =>
    levelMeshes.value.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0),
  );
  return (
    <span class="totals">
      {counted(pipes, 'pipe')} · {counted(triangles.value, 'level triangle')} · metres, Y up
    </span>
  );
}

const AUTOSAVE: Record<AutosaveStatus, [IconName, string] | undefined> = {
  idle: undefined,
  saving: ['recover', 'Autosaving'],
  saved: ['check', 'Autosaved'],
  failed: ['failed', 'Not autosaved'],
};

function Autosaved(): VNode | null {
  const status = useEditor().workspace.autosave.status.value;
  if (!AUTOSAVE[status]) return null;
  const [icon, text] = AUTOSAVE[status];
  return (
    <span class={`autosaved ${status === 'failed' ? 'warning' : ''}`} title="A recovery copy, kept in this browser">
      <Icon name={icon} size={13} />
      {text}
    </span>
  );
}

export function StatusBar(): VNode {
  return (
    <footer class="status-bar">
      <Hint />
      <Tasks />
      <Totals />
      <Autosaved />
    </footer>
  );
}
