import { untracked, useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ActionGroups } from '../../actions/action-table.js';
import { useEditor } from '../context.js';
import { ActionButton } from '../controls/action-button.js';
import { Menu } from '../controls/menu.js';
import { SearchBox } from '../controls/search-box.js';
import { OutlinerModel } from './outliner-model.js';
import { ROW_HEIGHT, RowView } from './outliner-row.js';
import type { OutlinerRow } from './rows.js';

const SPARE_ROWS = 4;

const LEVEL_MENU: ActionGroups = [['frame', 'hide', 'isolate'], ['copy', 'paste', 'duplicate', 'rename'], ['delete']];
const PIPE_MENU: ActionGroups = [
  ['lockRoute', 'nextRoute', 'bakeInPlace', 'unbake'],
  ['selectNetwork', 'bundleSelection', 'unbundle'],
  ...LEVEL_MENU,
];

function moveByKey(model: OutlinerModel, event: KeyboardEvent, page: number): boolean {
  const rows = model.rows.value;
  const at = model.indexOf(model.cursor.value);
  const row = rows[at] as OutlinerRow | undefined;
  if ((event.key === 'ArrowRight' && row?.expanded === false) || (event.key === 'ArrowLeft' && row?.expanded)) {
    model.toggle(row.key);
    return true;
  }
  const targets: Record<string, () => number> = {
    ArrowDown: () => at + 1,
    ArrowUp: () => at - 1,
    ArrowRight: () => (row?.expanded ? at + 1 : at),
    ArrowLeft: () => (row?.depth ? rows.findLastIndex(({ depth }, index) => index < at && depth < row.depth) : at),
    PageDown: () => at + page,
    PageUp: () => at - page,
    Home: () => 0,
    End: () => rows.length - 1,
  };
  if (!(event.key in targets) || rows.length === 0) return false;
  model.choose(rows[Math.max(0, Math.min(rows.length - 1, targets[event.key]()))], { shiftKey: event.shiftKey });
  return true;
}

/** Draws only the rows in view, so that its cost does not grow with the level. */
function Tree({ model }: { model: OutlinerModel }): VNode {
  const { state, panels, viewport } = useEditor();
  const tree = useRef<HTMLDivElement>(null);
  const [firstInView, rowsInView] = [useSignal(0), useSignal(0)];
  const menu = useSignal<{ x: number; y: number; groups: ActionGroups } | undefined>(undefined);
  const cursorIndex = useComputed(() => model.indexOf(model.cursor.value)).value;
  const rows = model.rows.value;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => (rowsInView.value = Math.ceil(tree.current!.clientHeight / ROW_HEIGHT)));
    observer.observe(tree.current!);
    return () => observer.disconnect();
  }, []);
  useSignalEffect(() => {
    const [item, renaming] = [state.selection.value.at(-1), panels.renaming.value];
    untracked(() => {
      if (renaming && model.indexOf(renaming) < 0) model.search.value = '';
      const isChosenHere = document.activeElement === tree.current && model.selectedKeys.value.has(model.cursor.value!);
      if (item && (renaming || !isChosenHere)) model.reveal(item);
    });
  });
  useLayoutEffect(() => {
    if (cursorIndex < 0) return;
    const { scrollTop, clientHeight } = tree.current!;
    const top = cursorIndex * ROW_HEIGHT;
    tree.current!.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
  }, [model.cursor.value, panels.renaming.value]);

  const rowAt = ({ target }: Event): OutlinerRow | undefined => {
    if ((target as Element).closest('button, input')) return undefined;
    return rows[Number((target as Element).closest<HTMLElement>('[role=treeitem]')?.dataset.index)];
  };
  const isOnTwisty = ({ target }: Event): boolean => (target as Element).closest('.twisty') !== null;
  const onClick = (event: MouseEvent): void => {
    const row = rowAt(event);
    if (row?.expanded !== undefined && (row.kind === 'heading' || isOnTwisty(event))) model.toggle(row.key);
    else if (row) model.choose(row, event);
  };
  const onContextMenu = (event: MouseEvent): void => {
    const row = rowAt(event) ?? (event.target === tree.current ? rows[cursorIndex] : undefined);
    if (!row || row.kind === 'heading') return;
    event.preventDefault();
    if (!model.selectedKeys.value.has(row.key)) model.choose(row);
    menu.value = {
      x: event.clientX,
      y: event.clientY,
      groups: row.kind === 'pipe' || row.kind === 'fill' ? PIPE_MENU : LEVEL_MENU,
    };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== tree.current) return;
    if (event.key === 'Enter') viewport.frameSelection();
    else if (moveByKey(model, event, rowsInView.value - 1)) event.preventDefault();
  };

  const first = Math.max(0, Math.min(firstInView.value, rows.length - rowsInView.value) - SPARE_ROWS);
  const shown = rows.slice(first, first + rowsInView.value + 2 * SPARE_ROWS);
  return (
    <>
      <div
        class="scroll tree"
        role="tree"
        aria-label="Pipes and levels"
        aria-multiselectable
        aria-activedescendant={shown.includes(rows[cursorIndex]) ? `outliner-row-${cursorIndex}` : undefined}
        tabIndex={0}
        ref={tree}
        onScroll={({ currentTarget }) => (firstInView.value = Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
        onClick={onClick}
        onDblClick={(event) =>
          (rowAt(event)?.kind ?? 'heading') !== 'heading' && !isOnTwisty(event) && viewport.frameSelection()
        }
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
          {shown.map((row, offset) => (
            <RowView key={`${row.meshIndex} ${row.key}`} row={row} model={model} index={first + offset} />
          ))}
        </div>
        {rows.length === 0 && <p class="empty">Nothing matches.</p>}
        {rows.at(-1)?.count === 0 && <p class="empty">Drop a level on the window, or press B to block one out.</p>}
      </div>
      {menu.value && (
        <Menu label="Selection" groups={menu.value.groups} at={menu.value} onClose={() => (menu.value = undefined)} />
      )}
    </>
  );
}

export function Outliner(): VNode {
  const editor = useEditor();
  const model = useMemo(() => new OutlinerModel(editor), [editor]);
  return (
    <section class="outliner" aria-label="Outliner">
      <div class="panel-head">
        <SearchBox label="Search the scene" text={model.search} />
        <ActionButton id="showAll" class="icon-button" />
      </div>
      <Tree model={model} />
    </section>
  );
}
