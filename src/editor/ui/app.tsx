import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/outliner.css';
import './styles/inspector.css';
import './styles/overlays.css';
import { effect, useComputed, type Signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as z from 'zod';
import { bakeOptionsSchema } from '../../project/bake-settings.js';
import { projectSchema } from '../../project/project.js';
import { PanelState, type Editor } from '../actions/editor.js';
import { forgetLostPreset } from '../actions/preset-actions.js';
import { start } from '../actions/start.js';
import { NAVIGATIONS } from '../state.js';
import { keepStored, storedSignal } from '../storage/stored-signal.js';
import { Workspace } from '../storage/workspace.js';
import { EditorContext, useEditor } from './context.js';
import { Dialogs } from './dialogs/dialogs.js';
import { DropTarget } from './drop-target.js';
import { Guide } from './guide.js';
import { Header } from './header.js';
import { Inspector } from './inspector/inspector.js';
import { listenForShortcuts } from './keyboard.js';
import { LevelChangesCard } from './level-changes.js';
import { Notices } from './notices.js';
import { Outliner } from './outliner/outliner.js';
import { Problems } from './problems.js';
import { SectionControls } from './section-controls.js';
import { PANEL_WIDTH, Splitter } from './splitter.js';
import { StatusBar } from './status-bar.js';
import { ToolOptions } from './tool-options.js';
import { Toolbar } from './toolbar.js';

export interface UiOptions extends Omit<Editor, 'panels' | 'workspace'> {
  canvas: HTMLCanvasElement;
}

const storedWidth = (name: string, initial: number): Signal<number> =>
  storedSignal(name, z.number().min(PANEL_WIDTH.min).max(PANEL_WIDTH.max), initial);
const [leftWidth, rightWidth] = [storedWidth('leftWidth', 248), storedWidth('rightWidth', 316)];

function Stage({ canvas }: { canvas: HTMLCanvasElement }): VNode {
  const { panels } = useEditor();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current!.append(canvas), [canvas]);
  const hasDialog = useComputed(() => panels.dialog.value !== undefined).value;
  return (
    <main class="stage">
      <div class="canvas-holder" ref={holder} />
      <ToolOptions />
      <div class="corner">
        <LevelChangesCard />
        <SectionControls />
        {panels.guideOpen.value && <Guide />}
      </div>
      {!hasDialog && <Notices />}
    </main>
  );
}

function App({ canvas }: { canvas: HTMLCanvasElement }): VNode {
  const { state } = useEditor();
  return (
    <div class="app" style={{ '--left': `${leftWidth.value}px`, '--right': `${rightWidth.value}px` }}>
      <div class="work" inert={state.opening.value}>
        <Header />
        <Toolbar />
        <aside class="panel scene" aria-label="Scene">
          <Outliner />
          <Problems />
        </aside>
        <Splitter label="Width of the outliner" width={leftWidth} side={1} />
        <Stage canvas={canvas} />
        <Splitter label="Width of the inspector" width={rightWidth} side={-1} />
        <Inspector />
      </div>
      <StatusBar />
      <Dialogs />
      <DropTarget />
    </div>
  );
}

function keepPreferences({ state, panels }: Editor): void {
  keepStored('navigation', z.enum(NAVIGATIONS), state.navigation);
  keepStored('snap', z.object({ on: z.boolean(), step: z.number().positive() }), state.snap);
  keepStored('guideOpen', z.boolean(), panels.guideOpen);
  keepStored('bakeOptions', bakeOptionsSchema, panels.bakeOptions);
  keepStored('clipboard', projectSchema.optional(), panels.clipboard);
}

/** Lays the panels out round the canvas, and opens the first project. */
export function mountUi(root: HTMLElement, { canvas, ...parts }: UiOptions): void {
  const workspace = new Workspace(parts.state);
  const editor: Editor = { ...parts, workspace, panels: new PanelState(parts.state) };
  keepPreferences(editor);
  listenForShortcuts(editor);
  forgetLostPreset(parts.state);
  addEventListener('beforeunload', (event) => workspace.atRisk && event.preventDefault());
  effect(() => {
    const name = `${workspace.unsaved.value ? '• ' : ''}${workspace.name.value}`;
    document.title = name ? `${name} – Pipewright` : 'Pipewright';
  });
  render(
    <EditorContext.Provider value={editor}>
      <App canvas={canvas} />
    </EditorContext.Provider>,
    root,
  );
  start(editor);
}
