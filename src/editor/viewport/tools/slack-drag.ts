import { polylineLength } from '../../../math/segments.js';
import { distance } from '../../../math/vec3.js';
import { MAX_CABLE_LENGTH, MAX_SLACK } from '../../../project/cable-settings.js';
import { controlPointsOf } from '../../../project/pipe-points.js';
import { findPipe } from '../../actions/pipe-edits.js';
import type { PipeHit } from '../picking/picker.js';
import { Gesture } from './gesture.js';
import type { Drag, Pointer, ToolContext } from './tool.js';

/** A span that sags by this share of its width is about √2 times as long as it is wide. */
const DEEP_SAG = 0.433;

const sagOf = (slack: number): number => DEEP_SAG * Math.sqrt((1 + slack) ** 2 - 1);
const slackOf = (sag: number): number => Math.hypot(1, Math.max(sag, 0) / DEEP_SAG) - 1;

/** Pulling a cable down the screen lets it out, and pushing it up takes it in. One that has a length keeps to lengths. */
export function dragSlack({ state, picker }: ToolContext, { built, point }: PipeHit, from: Pointer): Drag {
  const { pipe, route } = built;
  const straight = polylineLength(controlPointsOf(pipe));
  const width = straight / (1 + (route.centreline.holds?.length ?? 0));
  const sag = sagOf(pipe.length > 0 ? Math.max(pipe.length / straight - 1, 0) : pipe.slack);
  state.selection.value = [{ kind: 'pipe', pipe: pipe.name }];
  const gesture = new Gesture(state, 'Change slack', (draft, slack: number) => {
    const dragged = findPipe(draft, pipe.name)!;
    if (pipe.length > 0) dragged.length = Number(Math.min((1 + slack) * straight, MAX_CABLE_LENGTH).toFixed(3));
    else dragged.slack = Number(slack.toPrecision(3));
  });
  return gesture.follow((pointer) => {
    const lens = picker.lens.value;
    const [held, now] = [from, { x: from.x, y: pointer.y }].map((pixel) => lens.pointAt(pixel, lens.depthOf(point)));
    const pulled = Math.sign(pointer.y - from.y) * distance(held, now);
    return width > 0 ? Math.min(slackOf(sag + pulled / width), MAX_SLACK) : undefined;
  });
}
