import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { dequal } from 'dequal';
import type { Editor } from '../../actions/editor.js';
import { ownerKey } from '../../actions/selection.js';
import type { Selected } from '../../state.js';
import { stableList } from '../stable-list.js';
import { fillKey, HEADING_KEYS, itemsOf, outlinerRows, type OutlinerRow } from './rows.js';

export interface Modifiers {
  shiftKey?: boolean;
  ctrlKey?: boolean;
  metaKey?: boolean;
}

/** The outliner's rows and what clicks and keys do to them, apart from how they are drawn. */
export class OutlinerModel {
  readonly search = signal('');
  /** The key of the row that the arrow keys move from. */
  readonly cursor = signal<string | undefined>(undefined);
  readonly rows: ReadonlySignal<OutlinerRow[]>;
  readonly selectedKeys: ReadonlySignal<Set<string>>;
  private readonly toggled = signal<ReadonlySet<string>>(new Set());
  private readonly fillOf: ReadonlySignal<Map<string, string>>;
  private anchor?: string;

  constructor(private readonly editor: Pick<Editor, 'state' | 'panels'>) {
    const { project, selection } = editor.state;
    const pipes = stableList(() => project.value.pipes.map(({ name }) => name), Object.is);
    const levels = stableList(
      () => project.value.levels,
      (a, b) => a.name === b.name && a.file === b.file && !a.generate === !b.generate,
    );
    const fills = stableList(
      () => Object.entries(project.value.fills ?? {}),
      ([a, one], [b, other]) => a === b && (one === other || dequal(Object.keys(one.pipes), Object.keys(other.pipes))),
    );
    this.fillOf = computed(
      () => new Map(fills.value.flatMap(([name, record]) => Object.keys(record.pipes).map((pipe) => [pipe, name]))),
    );
    this.rows = computed(() =>
      outlinerRows({
        levels: levels.value,
        meshNames: editor.panels.meshNames.value,
        pipes: pipes.value,
        fillOf: this.fillOf.value,
        toggled: this.toggled.value,
        search: this.search.value,
      }),
    );
    this.selectedKeys = computed(() => {
      const keys = new Set(selection.value.map((item) => this.keyOf(item)));
      for (const { key, members } of this.rows.value)
        if (members?.every((item) => keys.has(ownerKey(item)))) keys.add(key);
      return keys;
    });
  }

  /** A box has one row, for itself and its mesh. */
  keyOf(item: Selected): string {
    const isBox = item.kind === 'mesh' && this.editor.state.project.peek().levels[item.level]?.box;
    return ownerKey(isBox ? { kind: 'level', level: item.level } : item);
  }

  indexOf(key: string | undefined): number {
    return this.rows.value.findIndex((row) => row.key === key);
  }

  toggle(key: string): void {
    const toggled = new Set(this.toggled.value);
    if (!toggled.delete(key)) toggled.add(key);
    this.toggled.value = toggled;
  }

  /** Opens the rows above an item, and puts the cursor on it. */
  reveal(item: Selected): void {
    const key = this.keyOf(item);
    batch(() => {
      this.cursor.value = this.anchor = key;
      const heading = 'pipe' in item ? HEADING_KEYS.pipes : HEADING_KEYS.levels;
      if (this.toggled.value.has(heading)) this.toggle(heading);
      const fill = 'pipe' in item ? this.fillOf.value.get(item.pipe) : undefined;
      if (fill !== undefined && this.selectedKeys.value.has(fillKey(fill)) && !this.toggled.value.has(fillKey(fill)))
        this.cursor.value = this.anchor = fillKey(fill);
      else if (fill !== undefined && !this.toggled.value.has(fillKey(fill))) this.toggle(fillKey(fill));
      if (item.kind !== 'mesh' || key !== ownerKey(item)) return;
      const level = ownerKey({ kind: 'level', level: item.level });
      if (!this.toggled.value.has(level)) this.toggle(level);
    });
  }

  /** Ctrl adds or removes a row. Shift selects the range from the last row that was clicked without Shift. */
  choose(row: OutlinerRow, { shiftKey, ctrlKey, metaKey }: Modifiers = {}): void {
    const { selection } = this.editor.state;
    const [from, to] = [this.indexOf(this.anchor), this.indexOf(row.key)];
    this.cursor.value = row.key;
    const items = itemsOf(row);
    if (items.length === 0) return;
    if (shiftKey && from >= 0) {
      const range = this.rows.value.slice(Math.min(from, to), Math.max(from, to) + 1).flatMap(itemsOf);
      selection.value = [...new Map(range.map((item) => [ownerKey(item), item])).values()];
      return;
    }
    this.anchor = row.key;
    const keys = new Set(items.map((item) => this.keyOf(item)));
    const others = selection.value.filter((item) => !keys.has(this.keyOf(item)));
    if (!ctrlKey && !metaKey) selection.value = items;
    else selection.value = this.selectedKeys.value.has(row.key) ? others : [...others, ...items];
  }

  /** What a row's buttons act on: the whole selection if the row is part of it. */
  targetsOf(row: OutlinerRow): Selected[] {
    return this.selectedKeys.value.has(row.key) ? this.editor.state.selection.value : itemsOf(row);
  }
}
