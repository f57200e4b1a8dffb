import { Control } from '@babylonjs/gui/2D/controls/control.js';
import { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';
import { StackPanel } from '@babylonjs/gui/2D/controls/stackPanel.js';
import { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';
import type { SearchTrace } from '../route/route.js';
import { SEARCH_COLORS, type SearchShown } from './search-view.js';

const { HORIZONTAL_ALIGNMENT_LEFT: LEFT, HORIZONTAL_ALIGNMENT_RIGHT: RIGHT } = Control;
/** Pixels. */
const [ROW, SWATCH, TEXT_INDENT] = [20, 7, 22];

/** The key to a `SearchView`, with its counts. Add `root` to a GUI container that is about 200 pixels wide. */
export class SearchLegend {
  readonly root = new StackPanel('search-legend');
  private readonly counts;

  constructor(private readonly color = '#e4e7ec') {
    const { firstCell, lastCell, blocked, route } = SEARCH_COLORS;
    this.counts = {
      cells: this.addRow('Cells tried, first to last', [firstCell, lastCell]),
      blocked: this.addRow('Steps blocked', [blocked, blocked]),
      route: this.addRow('Route', [route, route]),
      steps: this.addRow('Search steps'),
      casts: this.addRow('Shape casts'),
      grid: this.addRow('Grid'),
    };
  }

  show(trace: SearchTrace | undefined, shown: SearchShown): void {
    const { cells, blocked, route, steps, casts, grid } = this.counts;
    cells.text = shown.cells.toLocaleString('en');
    blocked.text = shown.blocked.toLocaleString('en');
    route.text = !trace || !shown.isComplete ? '–' : trace.route.failure ? 'not found' : 'found';
    steps.text = trace?.route.counts.steps.toLocaleString('en') ?? '–';
    casts.text = trace?.route.counts.casts.toLocaleString('en') ?? '–';
    grid.text = trace?.route.counts.gridSize ? `${Number(trace.route.counts.gridSize.toPrecision(3))} m` : '–';
  }

  /** Returns the text that holds the row's count. */
  private addRow(title: string, swatches: string[] = []): TextBlock {
    const { color } = this;
    const row = Object.assign(new Rectangle(), { thickness: 0, heightInPixels: ROW });
    swatches.forEach((background, index) => {
      const size = { widthInPixels: SWATCH, heightInPixels: SWATCH, leftInPixels: index * SWATCH };
      row.addControl(Object.assign(new Rectangle(), { ...size, background, thickness: 0, horizontalAlignment: LEFT }));
    });
    const name = Object.assign(new TextBlock(undefined, title), {
      color,
      textHorizontalAlignment: LEFT,
      leftInPixels: TEXT_INDENT,
    });
    const count = Object.assign(new TextBlock(title), { color, textHorizontalAlignment: RIGHT });
    this.root.addControl(row.addControl(name).addControl(count));
    return count;
  }
}
