// Makes room in a trunk for the lanes on the inside of its turns.
import { polylineLength } from '../../math/segments.js';
import { advance, dot, negate, subtract, type Vec3 } from '../../math/vec3.js';
import { unitReach } from '../centreline-through.js';
import type { BundleEnd } from './ends.js';
import type { Arrangement } from './lanes.js';
import { laneBeside, passesVias, reachesOf, type TrunkLine } from './nest.js';

const PARALLEL = 1 - 1e-9;
const MAX_SLIDES = 6;
const MAX_TRUNKS = 4;

/** What the lanes need of a trunk. */
interface LaneNeeds {
  offsets: Arrangement;
  radii: number[];
  /** The metres of straight that the lanes lack, or have to spare if negative, beyond the trunk's two ends. */
  beyond: number[];
  vias: Vec3[];
}

/** By straight: the metres that the most cramped lane lacks for its elbows. */
function shortfallsOf(trunk: TrunkLine, { offsets, radii, beyond }: LaneNeeds): number[] {
  const lanes = offsets.map((offset) => laneBeside(trunk, offset).corners);
  const last = trunk.points.length - 2;
  return reachesOf(trunk).map(({ forward }, k) => {
    const elbows = unitReach(trunk.points, k) + unitReach(trunk.points, k + 1);
    const lacks = lanes.map((lane, i) => radii[i] * elbows - dot(subtract(lane[k + 1], lane[k]), forward));
    return Math.max(...lacks) + (k === 0 ? beyond[0] : 0) + (k === last ? beyond[1] : 0);
  });
}

/** The trunks in which one straight is longer, at the cost of the nearest parallel one after it or before it. */
function slid(trunk: TrunkLine, straight: number, by: number): TrunkLine[] {
  const reaches = reachesOf(trunk);
  const { forward } = reaches[straight];
  const parallels = [...reaches.keys()].filter(
    (k) =>
      Math.abs(dot(reaches[k].forward, forward)) > PARALLEL &&
      dot(reaches[k].forward, forward) * by < reaches[k].length,
  );
  const others = [parallels.find((k) => k > straight), parallels.findLast((k) => k < straight)];
  return others.flatMap((other) => {
    if (other === undefined) return [];
    const [first, last] = [Math.min(straight, other) + 1, Math.max(straight, other)];
    const move = other > straight ? by : -by;
    return {
      ...trunk,
      points: trunk.points.map((at, k) => (k >= first && k <= last ? advance(at, forward, move) : at)),
    };
  });
}

function roomyTrunks(trunk: TrunkLine, needs: LaneNeeds, slides: number): TrunkLine[] {
  const shortfalls = shortfallsOf(trunk, needs);
  const straight = shortfalls.findIndex((lack) => lack > 1e-6);
  if (straight < 0) return [trunk];
  return (slides < MAX_SLIDES ? slid(trunk, straight, shortfalls[straight]) : [])
    .filter((other) => passesVias(other, needs.vias))
    .flatMap((other) => roomyTrunks(other, needs, slides + 1));
}

/**
 * The search turns a trunk as tightly as one pipe, so two corners in a row can be too close for an inner lane. This
 * gives the trunks in which straights have slid to make room, the shortest first, or else the trunk itself.
 */
export function withRoomForLanes(trunk: TrunkLine, offsets: Arrangement, ends: BundleEnd[]): TrunkLine[] {
  const { contexts } = ends[0];
  const reaches = reachesOf(trunk);
  const beyond = ends.map((end, side) => {
    const way = side === 0 ? reaches[0].forward : negate(reaches.at(-1)!.forward);
    const lacks = end.points.map(
      (point, i) => end.outlet(i, way).room - dot(subtract(trunk.points.at(-side)!, point), way),
    );
    return end.formations.length > 0 ? Math.max(...lacks) : 0;
  });
  const radii = contexts.map(({ section }) => section.bendRadius);
  const trunks = roomyTrunks(trunk, { offsets, radii, beyond, vias: contexts[0].pipe.via }, 0);
  trunks.sort((a, b) => polylineLength(a.points) - polylineLength(b.points));
  return trunks.length > 0 ? trunks.slice(0, MAX_TRUNKS) : [trunk];
}
