import { transformPoint } from '../../math/matrix.js';
import { nearestOnPolyline } from '../../math/segments.js';
import { distance, lerp, tidy, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld } from '../../project/pipe.js';
import { hasEnds } from '../run-kinds.js';
import type { EditorState } from '../state.js';
import { pointListOf } from './pipe-edits.js';

import { selectedSpecs } from './route-actions.js';

/**
 * Where the selected pipe's list of points goes on, in the world. A path goes on as it was heading. A via goes in
 * the middle of the longest straight after the last via, where there is known to be room.
 */
export function nextPoint(state: EditorState): Vec3 {
  const [pipe] = selectedSpecs(state);

  const inWorld = (own: Vec3): Vec3 => transformPoint(pipeToWorld(pipe), own);
  if (!hasEnds(pipe)) return tidy(inWorld(lerp(pointListOf(pipe).at(-2)!, pointListOf(pipe).at(-1)!, 2)));
  const ends = [pipe.start ?? pipe.end, pipe.end ?? pipe.start].map((own) => inWorld(own ?? [0, 0, 0]));
  const route = state.built.value.get(pipe.name)?.route.centreline.points ?? ends;
  const [last, end] = [pipe.via?.length ? inWorld(pipe.via.at(-1)!) : route[0], route.at(-1)!];
  const rest = [last, ...route.slice(nearestOnPolyline(route, last).segment + 1, -1), end];
  const lengths = rest.slice(1).map((point, index) => distance(rest[index], point));
  const longest = lengths.indexOf(Math.max(...lengths));
  return tidy(lerp(rest[longest], rest[longest + 1], 0.5));
}
