import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { attempt } from '../actions/action.js';
import { receiveFiles } from '../actions/import-actions.js';
import { droppedFiles } from '../storage/browser-files.js';
import { useEditor } from './context.js';
import { Icon } from './icons.js';

/** Takes files that are dropped anywhere on the window. */
export function DropTarget(): VNode | null {
  const editor = useEditor();
  // Each element that the pointer crosses sends an enter and a leave.
  const depth = useSignal(0);
  useLayoutEffect(() => {
    const listen = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      handle?: (data: DataTransfer) => unknown,
    ): void =>
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      });
    listen('dragenter', () => depth.value++);
    listen('dragleave', () => (depth.value = Math.max(0, depth.value - 1)));
    listen('dragover');
    listen('drop', (data) => {
      depth.value = 0;
      if (!editor.state.opening.value) void attempt(editor, async () => receiveFiles(editor, await droppedFiles(data)));
    });
  }, []);
  if (depth.value === 0) return null;
  return (
    <div class="drop-target">
      <Icon name="import" size={36} />
      <strong>Drop to import or open</strong>
      <span class="muted">A level with its side files, a folder, path data, or a project</span>
    </div>
  );
}
