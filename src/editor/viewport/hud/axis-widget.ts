import { Ellipse } from '@babylonjs/gui/2D/controls/ellipse.js';
import { Line } from '@babylonjs/gui/2D/controls/line.js';
import { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';
import { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';
import type { Lens } from '../camera/lens.js';
import { AXIS_COLORS, COLORS } from '../tools/marks.js';
import type { ViewName } from '../camera/pose.js';
import { build, FONT, MARGIN, RIGHT, TOP } from './controls.js';

/** Pixels. */
const WIDGET_SIZE = 80;
const [ARM, KNOB] = [29, 18];

/** The view that looks back along each axis. */
const VIEWS: ViewName[] = ['side', 'top', 'front'];

/** Shows which way the axes point. A click on one looks along it, and a second click goes back to perspective. */
export class AxisWidget {
  readonly root;
  private readonly arms;
  private view: ViewName = 'perspective';

  constructor(setView: (view: ViewName) => void) {
    const middle = WIDGET_SIZE / 2;
    this.arms = VIEWS.map((view, axis) => {
      const letter = build(new TextBlock(undefined, 'XYZ'[axis]), {
        ...FONT,
        color: COLORS.rim,
        fontWeight: '700',
      });
      const size = { widthInPixels: KNOB, heightInPixels: KNOB };
      const look = { background: AXIS_COLORS[axis], color: COLORS.white, thickness: 0, isPointerBlocker: true };
      const knob = build(new Ellipse(`axis-${'xyz'[axis]}`), { ...size, ...look }, [letter]);
      knob.onPointerEnterObservable.add(() => (knob.thickness = 1.5));
      knob.onPointerOutObservable.add(() => (knob.thickness = 0));
      knob.onPointerClickObservable.add(() => setView(this.view === view ? 'perspective' : view));
      return { knob, line: build(new Line(), { x1: middle, y1: middle, lineWidth: 2, color: AXIS_COLORS[axis] }) };
    });
    const place = { horizontalAlignment: RIGHT, verticalAlignment: TOP, leftInPixels: -MARGIN, topInPixels: MARGIN };
    const look = { thickness: 0, cornerRadius: middle, background: '#181b2080' };
    this.root = build(
      new Rectangle('axes'),
      { ...place, ...look, widthInPixels: WIDGET_SIZE, heightInPixels: WIDGET_SIZE },
      this.arms.flatMap(({ knob, line }) => [line, knob]),
    );
  }

  follow({ right, up, forward, pose }: Lens): void {
    this.view = pose.view;
    this.arms.forEach(({ knob, line }, axis) => {
      // Whole pixels, so that the GUI is not drawn again for a turn too small to see.
      const [x, y] = [Math.round(right[axis] * ARM), Math.round(-up[axis] * ARM)];
      Object.assign(knob, { leftInPixels: x, topInPixels: y, zIndex: forward[axis] > 0 ? 1 : 2 });
      Object.assign(line, { x2: WIDGET_SIZE / 2 + x, y2: WIDGET_SIZE / 2 + y });
    });
  }
}
