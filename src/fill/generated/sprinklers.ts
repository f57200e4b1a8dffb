import type { Room } from '../../generate/plan.js';
import { middles } from '../../generate/space.js';
import { advance, lerp, type Vec3 } from '../../math/vec3.js';
import { pipeThrough } from '../course.js';
import { SPRINKLERS } from '../lines.js';
import { DOWN, withAxis } from '../points.js';
import { roomName } from './room-pipes.js';
import { axisOf, hallwaysBy, isPassable, tierOf, type Building } from './building.js';

/** Where along a room's side a range is tried, to miss lamps, pilasters and other pipes. */
const PLACES = [0.4, 0.6, 0.3, 0.7, 0.5, 0.2, 0.8];
const SHORT_OF_WALL = 0.8;

/** Heads under a range, from the room's wall to the range's end. */
function hangHeads({ fitter, space, density }: Building, room: Room, range: string, end: Vec3, axis: number): void {
  const { min, max } = room.bounds;
  const [from, to] = end[axis] > lerp(min, max, 0.5)[axis] ? [min[axis], end[axis]] : [end[axis], max[axis]];
  const name = `${roomName(room)} sprinkler`;
  for (const along of middles(from, to, SPRINKLERS.spacing(density))) {
    const tee = withAxis(end, axis, along);
    const spec = { name, startOn: range, ...space, ...SPRINKLERS.head };
    fitter.fit([pipeThrough(spec, [tee, advance(tee, DOWN, SPRINKLERS.drop)])], 'part');
  }
}

/** A straight range from the hallway's fire main across a room, with heads. */
export function sprinkleRoom(building: Building, room: Room): void {
  const { fitter, plan, lines, mains, space } = building;
  const { min, max } = room.bounds;
  const centre = lerp(min, max, 0.5);
  for (const index of hallwaysBy(plan, room, centre)) {
    const main = mains[index].get(lines.sprinklers!);
    if (!main) continue;
    const hallway = plan.hallways[index];
    const [along, across] = [axisOf(hallway), 2 - axisOf(hallway)];
    const far = centre[across] > main.lane[across] ? max[across] - SHORT_OF_WALL : min[across] + SHORT_OF_WALL;
    const spec = { name: `${roomName(room)} sprinkler range`, startOn: main.name, ...space, ...SPRINKLERS.range };
    for (const place of PLACES) {
      const tee = withAxis(main.lane, along, lerp(min, max, place)[along]);
      const elbow = withAxis(tee, 1, tierOf(hallway, across));
      const end = withAxis(elbow, across, far);
      if (!isPassable(building, [tee, elbow, end], spec.diameter, main.name)) continue;
      const range = fitter.fit([pipeThrough({ ...spec, supports: 'ceiling' }, [tee, elbow, end])], 'branch');
      if (range) return hangHeads(building, room, range[0].pipe.name, end, across);
    }
  }
}
