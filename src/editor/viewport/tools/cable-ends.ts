import { advance, distance, heading, normalize, reject } from '../../../math/vec3.js';
import { sectionOf } from '../../../project/section.js';
import { ENDS } from '../../actions/joints.js';
import { mainAt, surfaceAt, type EndTarget } from './new-pipe.js';
import type { Pointer, ToolContext } from './tool.js';

/** Pipe widths from an open end within which a click means that end. */
const OUTLET_REACH = 2;

/** A cable makes no branch. It ends on a surface, on the open end of a pipe, or on the side of a round one. */
export function cableEndAt(context: ToolContext, pointer: Pointer, room: number): EndTarget | undefined {
  const hit = mainAt(context, pointer);
  if (!hit) return surfaceAt(context, pointer, room);
  const { pipe, route } = hit.built;
  const { round, width } = sectionOf(pipe);
  for (const end of route.centreline.closed ? [] : ENDS) {
    const [point, next] = end === 'start' ? route.centreline.points : route.centreline.points.toReversed();
    const isOpen = !route.centreline[`${end}Surface`] && pipe[`${end}On`] === undefined;
    if (isOpen && distance(point, hit.point) < OUTLET_REACH * width) return { point, normal: heading(next, point) };
  }
  if (!round || hit.span.bend) return surfaceAt(context, pointer, room);
  const normal = normalize(reject(heading(hit.point, context.picker.lens.value.pose.eye), hit.span.forward));
  return { point: advance(hit.point, normal, width / 2), normal };
}
