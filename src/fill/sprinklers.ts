import type { Room } from '../generate/plan.js';
import { middles } from '../generate/space.js';
import type { Steps } from '../math/steps.js';
import { lerp, type Vec3 } from '../math/vec3.js';
import type { Preset } from '../project/presets.js';
import { roomName } from './branches.js';
import { axisOf, hallwaysBy, tierOf, type Building } from './building.js';
import type { Candidate } from './fitter.js';
import { tidy, withAxis } from './points.js';

const RANGE_DIAMETER = 0.048;
const HEAD: Preset = { style: 'copper', service: 'sprinkler', diameter: 0.028, endFitting: 'cap', labelEvery: 0 };
/** Metres from a range's centreline to the tip of a head. */
const DROP = 0.22;
/** Metres between heads, at densities of 0 and 1. */
const SPACING = { sparse: 5, dense: 2.5 };
/** Where along a room's side a range is tried, to miss lamps, pilasters and other pipes. */
const PLACES = [0.4, 0.6, 0.3, 0.7, 0.5, 0.2, 0.8];
const SHORT_OF_WALL = 0.8;

/** Heads under a range between two points of it. */
function* hangHeads(building: Building, name: string, range: string, from: Vec3, to: Vec3, axis: number): Steps<void> {
  const { fitter, space, density } = building;
  const spacing = SPACING.sparse + (SPACING.dense - SPACING.sparse) * density;
  for (const along of middles(Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis]), spacing)) {
    const start = tidy(withAxis(from, axis, along));
    const end = tidy(withAxis(start, 1, start[1] - DROP));
    const spec = { name, startOn: range, start, end, ...space, ...HEAD, supports: 'none' as const };
    yield* fitter.fit([{ spec, accepts: (corners) => corners.length === 2 }]);
  }
}

function* rangesFor({ plan, lines, mains, space }: Building, room: Room): Iterable<Candidate> {
  const { min, max } = room.bounds;
  const centre = lerp(min, max, 0.5);
  for (const index of hallwaysBy(plan, room, centre)) {
    const main = mains[index].get(lines.sprinklers!);
    if (!main) continue;
    const hallway = plan.hallways[index];
    const [along, across] = [axisOf(hallway), 2 - axisOf(hallway)];
    const far = centre[across] > main.lane[across] ? max[across] - SHORT_OF_WALL : min[across] + SHORT_OF_WALL;
    for (const place of PLACES) {
      const start = tidy(withAxis(main.lane, along, lerp(min, max, place)[along]));
      const end = tidy(withAxis(withAxis(start, 1, tierOf(hallway, across)), across, far));
      yield {
        spec: {
          name: `${roomName(room)} sprinkler range`,
          startOn: main.name,
          start,
          end,
          via: [tidy(withAxis(end, across, centre[across]))],
          ...space,
          ...lines.sprinklers!.look,
          service: 'sprinkler',
          diameter: RANGE_DIAMETER,
          endFitting: 'cap',
          supports: 'ceiling',
        },
        accepts: (corners) => corners.length === 3 && Math.abs(corners[1][1] - end[1]) < RANGE_DIAMETER,
      };
    }
  }
}

/** A straight range from the hallway's fire main across a room, with heads. */
export function* sprinkleRoom(building: Building, room: Room): Steps<void> {
  const range = yield* building.fitter.fit(rangesFor(building, room));
  if (!range) return;
  const [, elbow, end] = range.corners;
  const axis = Math.abs(end[0] - elbow[0]) > Math.abs(end[2] - elbow[2]) ? 0 : 2;
  const wall = withAxis(end, axis, room.bounds[end[axis] > elbow[axis] ? 'min' : 'max'][axis]);
  yield* hangHeads(building, `${roomName(room)} sprinkler`, range.spec.name, wall, end, axis);
}
