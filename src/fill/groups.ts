import type { Random } from '../generate/random.js';
import { boundsOfPoints, expand, type Bounds } from '../math/bounds.js';
import { invert, transformDirection, transformPoint } from '../math/matrix.js';
import { nearestOnPolyline, polylineLength } from '../math/segments.js';
import type { Steps } from '../math/steps.js';
import { advance, cross, dot, heading, lerp, negate, UP, type Vec3 } from '../math/vec3.js';
import type { FillSettings } from '../project/fill-settings.js';
import { pipeToWorld, type PipeSpec } from '../project/pipe.js';
import { groupSolids, SolidIndex } from '../route/solid-index.js';
import type { Candidate, Fitter } from './fitter.js';
import { capitalized, CEILING_GROUPS, GROUPS, type Line } from './lines.js';
import { directionName, HEADROOM, tidy, withAxis } from './points.js';
import { compass, type FloorPoint } from './survey.js';
import { REACH, WallWalk, type Intent, type Lane } from './wall-walk.js';

/** Metres within which a floorPoint looks for a wall to follow. */
const WALL_SIGHT = 5;
const UPRIGHT = 0.03;
/** Metres between neighbouring pipes, from a wall to the first, and from the ceiling to the highest. */
const GAP = { pipes: 0.13, wall: 0.17, ceiling: 0.22 };
/** Metres above the floor of the top of a group, where the ceiling is higher than `hung`. */
const HEIGHT = { least: 2.9, most: 3.8, hung: 5.5 };
const STRAIGHT = { shortest: 5, longest: 14 };
const SHORTEST_RUN = 3;
/** Metres from an earlier group within which no other begins. */
const APART = 1.2;
const ON_COURSE = 0.05;
const EQUIPMENT = { valveChance: 0.2, gaugeChance: 0.15, labelEvery: 6 };

/** A place beside a wall, in a space that is turned to lie along it. */
interface Anchor {
  rotation: Vec3;
  /** On the wall, at the height of the group's top. */
  point: Vec3;
  away: Vec3;
}

const onAxis = (direction: Vec3): Vec3 => direction.map((value) => Math.round(value) + 0) as Vec3;

/** Lays groups of pipes along the walls and ceilings of a level that has no plan. */
export class Groups {
  private readonly laid = new SolidIndex();

  constructor(
    private readonly fitter: Fitter,
    private readonly settings: FillSettings,
    private readonly random: Random,
  ) {}

  /** Returns whether any pipe was laid. */
  *layAt(floorPoint: FloorPoint): Steps<boolean> {
    const { random, fitter, settings } = this;
    const underCeiling = floorPoint.height - GAP.ceiling;
    const isHung = floorPoint.height < HEIGHT.hung && (floorPoint.height < HEIGHT.least || random.next() < 0.5);
    const wanted = isHung ? underCeiling : Math.min(underCeiling, random.between(HEIGHT.least, HEIGHT.most));
    const top = Math.min(floorPoint.floor[1] + wanted, (settings.box?.max[1] ?? Infinity) - GAP.ceiling);
    const anchor = this.anchorNear(withAxis(floorPoint.floor, 1, top));
    if (!anchor) return false;

    const { rotation, point, away } = anchor;
    const toWorld = pipeToWorld({ rotation });
    const walk = new WallWalk(fitter.level, toWorld, settings.box);
    const all = random.pick(isHung ? [...GROUPS, ...CEILING_GROUPS] : GROUPS);
    const lines = all.slice(0, Math.max(2, random.round(all.length * (0.5 + settings.density / 2))));
    const intents = [0, 1].map((): Intent => ({
      reach: random.between(STRAIGHT.shortest, STRAIGHT.longest),
      corners: random.whole(0, 2),
      drops: !isHung && random.next() < 0.6,
    }));
    const forward = onAxis(cross(away, UP));
    const widest = Math.max(...lines.map(({ section }) => section.width));
    // Pipes that turn up into the ceiling need room for an elbow.
    const sag = isHung ? Math.min(widest, top - floorPoint.floor[1] - HEADROOM - widest) : 0;
    let [edge, count] = [0, 0];
    for (const line of lines) {
      const { width, height } = line.section;
      const middle = edge + (isHung ? width : height) / 2;
      const offset = GAP.wall + (isHung ? middle : widest / 2);
      const y = isHung ? top - Math.max(sag, 0) - height / 2 : top - middle;
      const lane: Lane = {
        section: line.section,
        offset,
        heldBy: isHung ? 'ceiling' : 'wall',
        stagger: isHung ? 0 : 2 * middle,
      };
      const from = tidy(withAxis(advance(point, away, offset), 1, y));
      edge += (isHung ? width : height) + GAP.pipes;
      const before = walk.walk(from, negate(forward), away, lane, intents[0]);
      const after = before && walk.walk(from, forward, away, lane, intents[1]);
      const course = after && [...before.toReversed(), ...after];
      const fitted =
        course &&
        polylineLength(course) > SHORTEST_RUN &&
        (yield* fitter.fit([this.candidateFor(line, course, lane, rotation)]));
      // If the first pipe of a group does not fit, the others are not tried.
      if (!fitted && count === 0) return false;
      if (fitted && count++ === 0) this.note(course.map((corner) => transformPoint(toWorld, corner)));
    }
    return true;
  }

  private note(points: Vec3[]): void {
    const rods = points.slice(1).map((to, i) => ({ kind: 'capsule' as const, from: points[i], to, radius: 0 }));
    this.laid.add(groupSolids('laid', rods));
  }

  private isCrowded(point: Vec3): boolean {
    const around: Bounds = expand(boundsOfPoints([point]), APART);
    const near = this.laid.solidsNear(around);
    return near.some(({ solid }) => nearestOnPolyline([solid.from, solid.to], point).gap < APART);
  }

  private anchorNear(point: Vec3): Anchor | undefined {
    const walls = compass(this.random.next()).flatMap((direction) => {
      const wall = this.fitter.level.ray(point, advance(point, direction, WALL_SIGHT));
      const isWall = wall?.mesh.type === 'static' && Math.abs(wall.front[1]) < UPRIGHT;
      return isWall ? [{ ...wall, away: dot(wall.front, direction) > 0 ? negate(wall.front) : wall.front }] : [];
    });
    const [wall] = walls.sort((a, b) => a.distance - b.distance);
    if (!wall || this.isCrowded(wall.point)) return undefined;
    const degrees = (Math.atan2(wall.away[0], wall.away[2]) * 180) / Math.PI;
    const rotation: Vec3 = [0, Math.round((degrees - 90 * Math.round(degrees / 90)) * 10) / 10 + 0, 0];
    const toLocal = invert(pipeToWorld({ rotation }));
    return {
      rotation,
      point: transformPoint(toLocal, wall.point),
      away: onAxis(transformDirection(toLocal, wall.away)),
    };
  }

  private candidateFor(line: Line, course: Vec3[], { heldBy, offset }: Lane, rotation: Vec3): Candidate {
    const [start, end] = [course[0], course.at(-1)!];
    // A via on each straight but the two at the ends, which their directions settle.
    const via = course.slice(2, -1).map((corner, i) => tidy(lerp(course[i + 1], corner, 0.5)));
    const spec: PipeSpec = {
      name: capitalized(line.title),
      start: tidy(start),
      end: tidy(end),
      startDir: directionName(heading(start, course[1])),
      endDir: directionName(heading(end, course.at(-2)!)),
      ...(via.length > 0 && { via }),
      ...(rotation[1] !== 0 && { rotation }),
      ...(line.section.round && { ...EQUIPMENT, seed: this.random.whole(1, 9999) }),
      ...line.look,
      supports: heldBy,
      supportReach: Math.ceil(heldBy === 'wall' ? offset + REACH.bracket : REACH.hanger),
    };
    return { spec, accepts: (corners) => corners.every((corner) => nearestOnPolyline(course, corner).gap < ON_COURSE) };
  }
}
