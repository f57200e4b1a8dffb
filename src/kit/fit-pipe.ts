import { distance, dot, subtract, advance, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { bodySectionOf, TIGHTEST_BEND } from '../project/section.js';
import { isFlexible, isLadder, isRound } from '../project/styles.js';
import { partsFitting, partsOf, type Kit, type KitPart } from './kit.js';

/** Radians within which an elbow suits a corner. Its ports then miss by less than a hundredth of a diameter. */
export const ANGLE_PLAY = 0.005;

const ROUTED_ROLES = ['straight', 'elbow', 'tee', 'cross'] as const;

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
function elbowNear(parts: KitPart[], wanted: number): { reach: number; bulge: number } | undefined {
  const square = parts.flatMap(({ turn }) => (turn && Math.abs(turn.angle - Math.PI / 2) < ANGLE_PLAY ? turn : []));
  const elbows = square.map(({ legs, bulge }) => ({ reach: Math.min(...legs), bulge }));
  const misfit = ({ reach, bulge }: (typeof elbows)[number]): number => Math.abs(reach - wanted) + bulge / 100;
  return elbows.filter(({ reach }) => reach >= TIGHTEST_BEND).sort((a, b) => misfit(a) - misfit(b))[0];
}

/** A kit whose straights are rectangular makes a duct of its own proportions, with the pipe's size as its width. */
function withSectionOf(pipe: Pipe, [straight]: KitPart[]): Pipe {
  const aspect = straight?.ports[0].height;
  if (aspect === undefined || isLadder(pipe)) return pipe;
  const width = isRound(pipe) ? pipe.diameter : pipe.width;
  return { ...pipe, style: isRound(pipe) ? 'duct' : pipe.style, width, height: aspect * width };
}

/** How far a part in line stands out of its section, in diameters. */
function swellOf({ bounds: { min, max }, girth, ports: [{ height }] }: KitPart): number {
  if (height === undefined) return girth - 0.5;
  return Math.max(max[0] - 0.5, -min[0] - 0.5, max[1] - height / 2, -min[1] - height / 2);
}

/** Gives a pipe the room that its kit's parts take at its size. */
export function fitToKit(given: Pipe, kit: Kit | undefined): Pipe {
  if (!kit || isLadder(given) || isFlexible(given)) return given;
  const pipe = { ...withSectionOf(given, partsOf(kit, 'straight')), insulated: false };
  const body = bodySectionOf(pipe);
  const [straights, elbows, tees, crosses] = ROUTED_ROLES.map((role) => partsFitting(kit, role, body));
  if (straights.length === 0 && (given.insulated || elbows.length + tees.length + crosses.length === 0)) return given;
  const size = body.width;
  const elbow = pipe.elbowType === 'bent' ? undefined : elbowNear(elbows, body.bendRadius / size);
  const width = size * (1 + 2 * Math.max(0, (elbow?.bulge ?? 0) - 0.5, ...straights.map(swellOf)));
  const reaches = [...tees, ...crosses].flatMap((part) => part.ports.map(({ at }) => distance(at, centreOf(part))));
  const kitRoom = {
    width,
    bendRadius: elbow ? elbow.reach * size : Math.max(body.bendRadius, TIGHTEST_BEND * width),
    teeReach: size * Math.max(0, ...reaches),
  };
  return { ...pipe, kitRoom };
}
