import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';

/** Lets an import into the demo start a project of its own. */
export function LeaveDemo({ leaves }: { leaves: Signal<boolean> }): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={leaves.value} onChange={() => (leaves.value = !leaves.value)} />
      Start a new project, without the demo
    </label>
  );
}
