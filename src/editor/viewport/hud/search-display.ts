import type { Scene } from '@babylonjs/core/scene.js';
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { SearchTrace } from '../../../route/route.js';
import { SearchLegend } from '../../../view/search-legend.js';
import { SearchView } from '../../../view/search-view.js';
import { findPipe } from '../../actions/pipe-edits.js';
import type { EditorState } from '../../state.js';
import type { FrameLoop } from '../scene/frame-loop.js';
import { BOTTOM, card, LEFT, MARGIN, paragraph, THEME, titleRow } from './controls.js';

const WIDTH = 250;
const REPLAY_WIDTH = 60;
const REPLAY_MILLISECONDS = 4000;

/** Show Search: the search in the scene, its legend, and its replay. */
export class SearchDisplay {
  readonly root;
  /** 0 to 1: how much of the search is shown. */
  readonly progress = signal(1);
  private replayBegan?: number;

  constructor(
    scene: Scene,
    loop: FrameLoop,
    private readonly state: EditorState,
    private readonly trace: ReadonlySignal<SearchTrace | undefined>,
  ) {
    const [view, legend] = [new SearchView(scene), new SearchLegend(THEME.text)];
    const [title, heading] = titleRow('replay', 'Replay', REPLAY_WIDTH, () => this.replay());
    const message = paragraph('search-message');
    const place = { horizontalAlignment: LEFT, verticalAlignment: BOTTOM, topInPixels: -MARGIN };
    this.root = card('search', WIDTH, [heading, legend.root, message], place);

    const { showSearch, section, activePipe } = state;
    const shown = computed(() => (showSearch.value ? trace.value : undefined));
    loop.watch([shown], () => view.show(shown.value));
    loop.watch([shown, this.progress], () => legend.show(shown.value, view.seek(this.progress.value)));
    loop.watch([section], () => view.setSection(section.value));
    const isRouting = computed(() => showSearch.value && !shown.value && state.routing.value !== undefined);
    loop.watch([showSearch, shown, activePipe, isRouting], () => {
      const route = shown.value?.route;
      this.root.isVisible = showSearch.value;
      title.text = activePipe.value ?? 'Search';
      message.color = route?.failure ? THEME.error : THEME.faint;
      const idle = activePipe.value ? 'This route is fixed, so there is no search.' : 'Add a pipe to see its search.';
      const isKept =
        route &&
        !route.failure &&
        route.counts.gridSize === 0 &&
        findPipe(state.project.value, activePipe.value ?? '')?.shaped;
      message.text = isKept
        ? 'This route is kept as you steered it, so there is no search.'
        : (route?.message ?? (isRouting.value ? 'Searching…' : idle));
    });
  }

  get isReplaying(): boolean {
    return this.progress.value < 1;
  }

  replay(): void {
    this.state.showSearch.value = true;
    this.replayBegan = undefined;
    this.progress.value = 0;
  }

  /** Moves a replay on. It waits at its beginning until the search has come from the worker. */
  advance(now: number): void {
    if (!this.isReplaying || (this.replayBegan === undefined && this.state.routing.value)) return;
    this.replayBegan ??= now;
    const time = this.state.showSearch.value && this.trace.value ? (now - this.replayBegan) / REPLAY_MILLISECONDS : 1;
    // The count of cells grows as the square of the search's radius, so this moves its front at an even speed.
    this.progress.value = Math.min(1, time ** 2);
  }
}
