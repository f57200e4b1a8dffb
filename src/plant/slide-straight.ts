import type { CollisionWorld } from '../collision/collision-world.js';
import { invert, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { nearestOnPolyline } from '../math/segments.js';
import { finish } from '../math/steps.js';
import { distance, length, scale, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type Pipe, type PipeSpec } from '../project/pipe.js';
import type { Route } from '../route/route.js';
import { solve } from '../route/solve.js';
import { steeredLineOf, SAME_STOP, shapedRouteOf } from '../route/steering/saved-legs.js';
import { viasAfterSlide } from '../route/steering/slid-vias.js';
import { slideRulesOf } from '../route/steering/slide-rules.js';
import { slides, type SlideRules, type SlidRoute } from '../route/steering/slide.js';
import type { RoutedPipe } from './built-pipe.js';
import type { PipeLayout } from './layout.js';
import { unitOf } from './routing-order.js';

/** A drag of one straight. */
export interface SlideRequest {
  /** The pipe, or its whole bundle with the first pipe first, as it was routed when the drag began. */
  routed: RoutedPipe[];
  /** The index of the corner that the straight leaves; for a bundle, of its trunk. */
  straight: number;
  /** World metres. */
  offset: Vec3;
  /** If the straight cannot go all the way, it stops at a multiple of this many metres. 0 is no snapping. */
  step: number;
}

/** The keys of the pipe that a slide sets. An end is set only if it is a pinned tee that slid along its main. */
export type SlideEdit = Required<Pick<PipeSpec, 'via' | 'shaped'>> & Pick<PipeSpec, 'start' | 'end'>;

/** Metres. */
const UNSNAPPED_STEP = 0.02;
/** How many distances are tried on the way back from one that is blocked, and how many shapes at each. */
const [MAX_DISTANCES, MAX_SHAPES] = [16, 24];
/** Search steps after which a slide gives up. Only the ends of a bundle are ever searched for. */
const MAX_STEPS = 200_000;

/** Tries the shapes of a slide against the level and the pipes that are routed before this one. */
class SlideTrial {
  private readonly pipes: Pipe[];
  private readonly toLocal: Matrix;
  private readonly corners: Vec3[];
  private readonly rules: SlideRules;
  private steps = 0;

  constructor(
    private readonly request: SlideRequest,
    private readonly earlier: PipeLayout,
    private readonly world: CollisionWorld,
  ) {
    const pipes = (this.pipes = request.routed.map(({ pipe }) => pipe));
    const lines = request.routed.map(({ route }) => route.centreline);
    this.toLocal = invert(pipeToWorld(pipes[0]));
    this.corners = steeredLineOf(lines[0]).map((point) => transformPoint(this.toLocal, point));
    this.rules = slideRulesOf(pipes, lines, earlier.taskFor(unitOf(pipes)).tees);
  }

  /** The edit with the fewest new bends that moves the straight by a fraction of the wanted offset, if any is clear. */
  at(fraction: number): SlideEdit | undefined {
    const offset = scale(transformDirection(this.toLocal, this.request.offset), fraction);
    const clashes: Vec3[] = [];
    let tried = 0;
    for (const slid of slides(this.corners, this.request.straight, offset, this.rules)) {
      // Most shapes share most of their straights, so one clash rules out many.
      if (clashes.some((clash) => nearestOnPolyline(slid.corners, clash).gap < SAME_STOP)) continue;
      const edit = this.editFor(slid, offset);
      const task = this.earlier.taskFor(unitOf(this.pipes.with(0, { ...this.pipes[0], ...edit })));
      const { routes } = finish(solve(task, this.world, this.earlier.solids, { shapedOnly: true }));
      const [{ failure, counts }] = routes;
      if (!failure && this.addsNoOtherBends(routes, slid)) return edit;
      this.steps += counts.steps;
      if (failure) clashes.push(transformPoint(this.toLocal, failure.place));
      if (++tried === MAX_SHAPES || this.steps > MAX_STEPS) break;
    }
    return undefined;
  }

  /** A trunk that rolls over or crowds its ends would make the pipes of a bundle cross or fan out. */
  private addsNoOtherBends(routes: Route[], slid: SlidRoute): boolean {
    const added = Math.max(slid.corners.length - this.corners.length, 0);
    return this.request.routed.every(
      ({ route }, i) => routes[i].centreline.points.length <= route.centreline.points.length + added,
    );
  }

  private editFor(slid: SlidRoute, offset: Vec3): SlideEdit {
    const [pipe] = this.pipes;
    const via = viasAfterSlide(pipe.via, this.corners, slid, offset, this.rules);
    const edit: SlideEdit = { via, shaped: shapedRouteOf(this.request.routed, slid.corners, via) };
    for (const [side, at] of [
      ['start', 0],
      ['end', -1],
    ] as const) {
      const hasMoved = distance(slid.corners.at(at)!, this.corners.at(at)!) > SAME_STOP;
      if (hasMoved && !pipe.adaptive[side]) edit[side] = slid.corners.at(at);
    }
    return edit;
  }
}

/**
 * Slides a straight as far toward its offset as it can go, and returns what to set on its pipe to keep it there.
 * Returns undefined if it cannot move at all. The layout is not changed.
 */
export function slideStraight(request: SlideRequest, layout: PipeLayout, world: CollisionWorld): SlideEdit | undefined {
  const position = layout.units.findIndex(({ unit }) => unit.pipes[0].name === request.routed[0].pipe.name);
  if (position < 0) return undefined;
  const trial = new SlideTrial(request, layout.before(position), world);
  const count = Math.max(1, Math.round(length(request.offset) / (request.step || UNSNAPPED_STEP)));
  const stride = Math.ceil(count / MAX_DISTANCES);
  let [clear, blocked] = [count, count];
  let edit: SlideEdit | undefined;
  while (clear > 0 && !(edit = trial.at(clear / count))) [clear, blocked] = [Math.max(clear - stride, 0), clear];
  // Bisection then closes the gap that the stride left before the obstacle.
  while (blocked - clear > 1) {
    const middle = (clear + blocked) >> 1;
    const nearer = trial.at(middle / count);
    if (nearer) [edit, clear] = [nearer, middle];
    else blocked = middle;
  }
  return edit;
}
