// Drops from a rack to a wall with one bend fewer than a rigid row needs.
import { add, dot, subtract, type Vec3 } from '../../math/vec3.js';
import { isSteep } from './ends.js';
import { reachesOf, reversedTrunk, type TrunkLine } from './nest.js';

/** Metres by which a riser may move. Further, the run at its foot would be in people's way. */
const FARTHEST_MOVE = 1.05;
const PARALLEL = 0.999;

/** The trunk with its last riser at the level turn beside it, if the two are close together. */
function turningOnLastRiser(trunk: TrunkLine): TrunkLine | undefined {
  const reaches = reachesOf(trunk).slice(-4);
  const risers = reaches.flatMap(({ forward }, k) => (isSteep(forward) ? k : []));
  const [riser] = risers;
  if (reaches.length < 4 || risers.length !== 1 || riser === 0 || riser === 3) return undefined;
  const between = reaches[3 - riser];
  const isSameWay = dot(reaches[riser - 1].forward, reaches[riser + 1].forward) > PARALLEL;
  if (!isSameWay || between.length > FARTHEST_MOVE) return undefined;
  const [before, middle, after, end] = trunk.points.slice(-4);
  // The riser moves along the straight between, which then joins the straight on the riser's other side.
  const corners: Vec3[] =
    riser === 2 ? [before, add(before, subtract(after, middle))] : [add(after, subtract(before, middle)), after];
  return { ...trunk, points: [...trunk.points.slice(0, -4), ...corners, end] };
}

/**
 * A row that leaves a wall, rises and runs along that wall needs a short level run and a turn at the top. Pipes that
 * each stand a different way off the wall need neither. This gives the trunks that do so at both ends, or at one.
 */
export function withTakeOffs(trunk: TrunkLine): TrunkLine[] {
  const turningOnFirstRiser = (line: TrunkLine | undefined): TrunkLine | undefined => {
    const turned = line && turningOnLastRiser(reversedTrunk(line));
    return turned && reversedTrunk(turned);
  };
  const atEnd = turningOnLastRiser(trunk);
  return [turningOnFirstRiser(atEnd), atEnd, turningOnFirstRiser(trunk)].filter((line) => line !== undefined);
}
