import { Control } from '@babylonjs/gui/2D/controls/control.js';
import { ScrollViewer } from '@babylonjs/gui/2D/controls/scrollViewers/scrollViewer.js';
import type { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { inWords } from '../../actions/names.js';
import { settingEffects } from '../../actions/offered-settings.js';
import { findPipe } from '../../actions/pipe-edits.js';
import { refusalOf } from '../../run-kinds.js';
import type { EditorState } from '../../state.js';
import type { Size } from '../camera/lens.js';
import { build, button, card, column, ELLIPSIS, label, paragraph, row, titleRow } from './controls.js';
import { LEFT, MARGIN, PADDING, RIGHT, ROW, THEME, TOP } from './controls.js';
import type { FrameLoop } from '../scene/frame-loop.js';
import { describeValue, QUICK_KEYS, randomize, stepSetting, type QuickKey } from './quick-settings.js';

/** Pixels. */
const [WIDTH, VALUE_WIDTH, ARROW_WIDTH, CLOSE_WIDTH, SCROLL_BAR] = [300, 112, 20, 84, 6];
/** What the title, the buttons and the message take of the canvas's height. */
const ROOM_ROUND_ROWS = 170;

/** The main settings of the active pipe, in the canvas. While it is open, W, A, S and D fly with no button held. */
export class QuickPanel {
  readonly isOpen = signal(false);
  /** The panel, and the button that stands in for it while it is closed. */
  readonly roots;
  private readonly values = new Map<QuickKey, TextBlock>();
  private readonly rows = new Map(QUICK_KEYS.map((key) => [key, this.stepper(key)]));

  constructor(
    private readonly state: EditorState,
    loop: FrameLoop,
    size: ReadonlySignal<Size>,
    generate: () => void,
  ) {
    const [title, heading] = titleRow('close', 'Close (Tab)', CLOSE_WIDTH, () => this.toggle());
    const rows = build(
      new ScrollViewer('quick-rows'),
      { thickness: 0, barSize: SCROLL_BAR, barColor: THEME.faint, wheelPrecision: 0.25 },
      [column([...this.rows.values()])],
    );
    const third = { widthInPixels: (WIDTH - 2 * PADDING) / 3 - 4, heightInPixels: ROW + 4 };
    const search = button('show-search', 'Show Search', () => (state.showSearch.value = !state.showSearch.value), {
      ...third,
      horizontalAlignment: RIGHT,
    });
    const shuffle = (): void => this.edit('Random settings', (project, pipe) => randomize(project, pipe, Math.random));
    const actions = [
      button('generate', 'Generate', generate, { ...third, horizontalAlignment: LEFT }),
      button('random', 'Random', shuffle, third),
      search,
    ];
    const message = paragraph('quick-message');
    const corner = { horizontalAlignment: LEFT, verticalAlignment: TOP, leftInPixels: MARGIN, topInPixels: MARGIN };
    const panel = card('quick', WIDTH, [heading, rows, row(actions, ROW + 18), message], corner);
    const opener = button('open', 'Settings (Tab)', () => this.toggle(), {
      ...corner,
      widthInPixels: 100,
      background: THEME.card,
    });
    this.roots = [opener, panel];

    const pipe = computed(() => (this.isOpen.value ? this.pipeIn(state.project.value) : undefined));
    const route = computed(() => pipe.value && state.built.value.get(pipe.value.name)?.route);
    const offered = computed(() => {
      const effects = pipe.value && settingEffects(state, [pipe.value]);
      return QUICK_KEYS.filter((key) => key === 'preset' || effects?.[key] !== 'none').join(' ');
    });
    loop.watch([this.isOpen, size, state.showSearch, offered], () => {
      const keys = offered.value.split(' ');
      for (const [key, one] of this.rows) one.isVisible = keys.includes(key);
      [panel.isVisible, opener.isVisible] = [this.isOpen.value, !this.isOpen.value];
      rows.heightInPixels = Math.max(3 * ROW, Math.min(keys.length * ROW, size.value.height - ROOM_ROUND_ROWS));
      search.color = state.showSearch.value ? THEME.accent : THEME.text;
    });
    loop.watch([pipe, route], () => {
      title.text = pipe.value?.name ?? 'No pipe';
      for (const [key, text] of this.values)
        text.text = pipe.value ? describeValue(state.project.value, pipe.value, key) : '–';
      message.text = route.value?.message ?? (pipe.value ? 'Routing…' : 'Add a pipe to change its settings here.');
      message.color = route.value?.failure ? THEME.error : THEME.faint;
    });
  }

  /** Pixels that it takes of the canvas's left edge. */
  get reach(): number {
    return this.isOpen.value ? MARGIN + WIDTH : 0;
  }

  toggle(): void {
    this.isOpen.value = !this.isOpen.value;
  }

  private pipeIn(project: Project): PipeSpec | undefined {
    return project.pipes.find(({ name }) => name === this.state.activePipe.value);
  }

  private edit(undoLabel: string, change: (project: Project, pipe: PipeSpec) => void): void {
    const pipe = this.pipeIn(this.state.project.value);
    const refusal = pipe && refusalOf(pipe, 'rest', 'change it');
    if (refusal) return this.state.notify(refusal, 'info');
    if (pipe) this.state.history.edit(undoLabel, (draft) => change(draft, findPipe(draft, pipe.name)!));
  }

  /** A row with a setting's name, and its value between two arrows. */
  private stepper(key: QuickKey): Control {
    const arrow = (text: string, steps: number, right: number): Control => {
      const step = (): void =>
        this.edit(`Set ${inWords(key).toLowerCase()}`, (project, pipe) => stepSetting(project, pipe, key, steps));
      const size = { widthInPixels: ARROW_WIDTH, heightInPixels: ROW - 3 };
      return button(key + (steps > 0 ? '+' : '-'), text, step, {
        ...size,
        horizontalAlignment: RIGHT,
        leftInPixels: -right,
      });
    };
    const value = label('', {
      name: key,
      horizontalAlignment: RIGHT,
      textHorizontalAlignment: Control.HORIZONTAL_ALIGNMENT_CENTER,
      textWrapping: ELLIPSIS,
      widthInPixels: VALUE_WIDTH,
      leftInPixels: -ARROW_WIDTH,
    });
    this.values.set(key, value);
    const arrows = [arrow('‹', -1, VALUE_WIDTH + ARROW_WIDTH), arrow('›', 1, 0)];
    return row([label(inWords(key), { color: THEME.faint }), value, ...arrows]);
  }
}
