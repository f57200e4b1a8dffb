import { computed, useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { LevelMesh } from '../../../level/level.js';
import { LEVEL_TAGS } from '../../../project/level-entry.js';
import type { Editor } from '../../actions/editor.js';
import { formatCount } from '../../actions/format.js';
import { setOnMeshes } from '../../actions/mesh-actions.js';
import { STATUSES, statusOf } from '../../actions/pipe-status.js';
import { rename, switchItems } from '../../actions/selection-actions.js';
import { isPipeSwitched, isSwitched, type Switch } from '../../actions/selection-edits.js';
import type { Selected } from '../../state.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import { TextField } from '../controls/text-field.js';
import { Icon } from '../icons.js';
import { TAG_HELP } from '../inspector/level-inspector.js';
import { FillButtons } from './fill-buttons.js';
import type { OutlinerModel } from './outliner-model.js';
import { itemsOf, type OutlinerRow } from './rows.js';

export const ROW_HEIGHT = 24;

interface RowProps {
  row: OutlinerRow;
  model: OutlinerModel;
}

/** A fill's switch is on if it is for all its pipes. */
function useSwitch(row: OutlinerRow, which: Switch): boolean {
  const { state, panels } = useEditor();
  const isOn = (item: Selected): boolean =>
    item.kind === 'pipe'
      ? isPipeSwitched(panels.pipesByName.value.get(item.pipe), which)
      : isSwitched(state.project.value, item, which);
  const items = row.members ?? row.item;
  return useMemo(() => computed(() => row.kind !== 'heading' && itemsOf(row).every(isOn)), [items, which]).value;
}

function SwitchButton({ row, model, which }: RowProps & { which: Switch }): VNode {
  const editor = useEditor();
  const on = useSwitch(row, which);
  const off = which === 'hidden' ? 'visible' : 'unlocked';
  return (
    <IconButton
      icon={on ? which : off}
      label={which === 'hidden' ? 'Hidden' : 'Locked against picking'}
      aria-pressed={on}
      tabIndex={-1}
      onClick={() => switchItems(editor, model.targetsOf(row), which, !on)}
    />
  );
}

function PipeStatusIcon({ name }: { name: string }): VNode {
  const editor = useEditor();
  const status = useComputed(() => statusOf(editor, name)).value;
  return (
    <span
      class="status"
      role="img"
      data-status={status}
      aria-label={STATUSES[status].status}
      title={STATUSES[status].status}
    >
      <Icon name={STATUSES[status].icon} size={14} />
    </span>
  );
}

function NetworkBadge({ name }: { name: string }): VNode | null {
  const { pipesByName } = useEditor().panels;
  const bundle = useComputed(() => pipesByName.value.get(name)?.bundle).value;
  const main = useComputed(() => pipesByName.value.get(name)?.startOn ?? pipesByName.value.get(name)?.endOn).value;
  if (!bundle && !main) return null;
  const words = bundle ? `In ${bundle}` : `Joins ${main}`;
  return (
    <span class="count" role="img" aria-label={words} title={words}>
      <Icon name={bundle ? 'bundle' : 'outlets'} size={12} />
    </span>
  );
}

function meshOf({ panels }: Editor, { item, meshIndex = 0 }: OutlinerRow): LevelMesh | undefined {
  return item && 'level' in item ? panels.meshesByLevel.value[item.level]?.[meshIndex] : undefined;
}

function MeshBadges({ row, model }: RowProps): VNode {
  const editor = useEditor();
  const tag = useComputed(() => meshOf(editor, row)?.tag).value;
  const type = useComputed(() => meshOf(editor, row)?.type).value;
  return (
    <>
      {type !== undefined && type !== 'static' && <span class="badge">{type}</span>}
      {LEVEL_TAGS.map((name) => (
        <IconButton
          key={name}
          class="icon-button tag"
          icon={name}
          label={name}
          title={TAG_HELP[name]}
          aria-pressed={tag === name}
          tabIndex={-1}
          onClick={() => setOnMeshes(editor, model.targetsOf(row), 'tags', tag === name ? [] : name)}
        />
      ))}
    </>
  );
}

function RenameBox({ row }: { row: OutlinerRow }): VNode {
  const { state, panels } = useEditor();
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const input = box.current!.querySelector('input')!;
    input.focus();
    input.select();
  }, []);
  const finish = (): void => {
    panels.renaming.value = undefined;
    box.current?.closest<HTMLElement>('[role=tree]')?.focus();
  };
  return (
    <span class="text" ref={box}>
      <TextField
        class="field"
        aria-label="New name"
        value={row.label}
        onCommit={(name) => rename(state, row.item!, name)}
        onDone={finish}
      />
    </span>
  );
}

function KindIcon({ row: { kind, item } }: { row: OutlinerRow }): VNode | null {
  const { state, workspace } = useEditor();
  const isMissing = useComputed(
    () =>
      item?.kind === 'level' &&
      workspace.library.missing.value.includes(state.project.value.levels[item.level]?.file ?? ''),
  ).value;
  if (item?.kind === 'pipe') return <PipeStatusIcon name={item.pipe} />;
  if (kind === 'heading') return null;
  return <Icon name={isMissing ? 'failed' : kind} size={14} />;
}

export function RowView({ row, model, index }: RowProps & { index: number }): VNode {
  const { panels } = useEditor();
  const isSelected = useComputed(() => model.selectedKeys.value.has(row.key)).value;
  const isCursor = useComputed(() => model.cursor.value === row.key).value;
  const isRenaming = useComputed(() => panels.renaming.value === row.key).value;
  return (
    <div
      id={`outliner-row-${index}`}
      class={`tree-row ${row.kind}`}
      role="treeitem"
      aria-label={row.label}
      aria-level={row.depth + 1}
      aria-selected={row.kind === 'heading' ? undefined : isSelected}
      aria-expanded={row.expanded}
      data-index={index}
      data-cursor={isCursor}
      data-hidden={useSwitch(row, 'hidden')}
      style={{ top: `${index * ROW_HEIGHT}px`, '--depth': row.depth }}
    >
      <span class="twisty">{row.expanded !== undefined && <Icon name="expand" size={13} />}</span>
      <KindIcon row={row} />
      {isRenaming ? (
        <RenameBox row={row} />
      ) : (
        <span class="text" title={row.label}>
          <bdi>{row.label}</bdi>
        </span>
      )}
      {row.count !== undefined && <span class="count">{formatCount(row.count)}</span>}
      {(row.kind === 'mesh' || row.kind === 'box') && <MeshBadges row={row} model={model} />}
      {row.kind === 'fill' && <FillButtons name={row.label} />}
      {row.item?.kind === 'pipe' && <NetworkBadge name={row.item.pipe} />}
      {row.kind !== 'heading' && <SwitchButton row={row} model={model} which="locked" />}
      {row.kind !== 'heading' && <SwitchButton row={row} model={model} which="hidden" />}
    </div>
  );
}
