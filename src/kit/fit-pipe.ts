import { distance, dot, subtract, advance, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { bodySectionOf, TIGHTEST_BEND } from '../project/section.js';
import { isRound } from '../project/styles.js';
import { makesRuns, partsOf, type Kit, type KitPart } from './kit.js';

/** Radians within which an elbow suits a corner. Its ports then miss by less than a hundredth of a diameter. */
export const ANGLE_PLAY = 0.005;

/** Where the axis of a junction's first port meets that of a branch. */
export function centreOf({ ports }: KitPart): Vec3 {
  const [first] = ports;
  const branch = ports.find(({ facing }) => Math.abs(facing[2]) < 0.99);
  if (!branch) return first.at;
  const [cosine, offset] = [dot(first.facing, branch.facing), subtract(branch.at, first.at)];
  return advance(
    first.at,
    first.facing,
    (dot(offset, first.facing) - cosine * dot(offset, branch.facing)) / (1 - cosine ** 2),
  );
}

/** The square elbow whose reach is nearest to `wanted` diameters. Of several with one reach, the slimmest. */
function elbowNear(kit: Kit, wanted: number): { reach: number; bulge: number } | undefined {
  const square = kit.parts.flatMap(({ turn }) => (turn && Math.abs(turn.angle - Math.PI / 2) < ANGLE_PLAY ? turn : []));
  const elbows = square.map(({ legs, bulge }) => ({ reach: Math.min(...legs), bulge }));
  const misfit = ({ reach, bulge }: (typeof elbows)[number]): number => Math.abs(reach - wanted) + bulge / 100;
  return elbows.filter(({ reach }) => reach >= TIGHTEST_BEND).sort((a, b) => misfit(a) - misfit(b))[0];
}

/** Gives a pipe the room that its kit's parts take at its diameter. */
export function fitToKit(pipe: Pipe, kit: Kit | undefined): Pipe {
  if (!kit || !makesRuns(kit) || !isRound(pipe)) return pipe;
  const bare = { ...pipe, insulated: false };
  const { diameter } = pipe;
  const { bendRadius } = bodySectionOf(bare);
  const elbow = pipe.elbowType === 'bent' ? undefined : elbowNear(kit, bendRadius / diameter);
  const width = 2 * diameter * Math.max(0.5, elbow?.bulge ?? 0, ...partsOf(kit, 'straight').map(({ girth }) => girth));
  const reaches = [...partsOf(kit, 'tee'), ...partsOf(kit, 'cross')].flatMap((part) =>
    part.ports.map(({ at }) => distance(at, centreOf(part))),
  );
  const kitRoom = {
    width,
    bendRadius: elbow ? elbow.reach * diameter : Math.max(bendRadius, TIGHTEST_BEND * width),
    teeReach: diameter * Math.max(0, ...reaches),
  };
  return { kitRoom, ...bare };
}
