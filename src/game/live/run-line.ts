import { Course } from '../../dress/cable/course.js';
import type { Piece } from '../../dress/piece.js';
import { translationOf } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { clamp } from '../../math/scalar.js';
import { dot, subtract, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { hasSavedPieces } from '../../project/run-kind.js';
import { isFlexible } from '../../project/styles.js';
import type { Station } from '../../route/spans.js';

/** How often a nearest place is corrected along the tangent, which a bend needs. */
const REFINEMENTS = 4;

/** A built pipe's centreline, looked up by the metres along it. */
export class RunLine {
  readonly course: Course;
  /** What was added to the distance of every piece, to keep its glow in step. */
  readonly phase: number;

  constructor(private readonly built: BuiltPipe) {
    const { pipe, route, dressing } = built;
    this.course = new Course(route.centreline);
    // Baking in place saves the distances, and not what was added to them.
    const first = hasSavedPieces(pipe) ? dressing.pieces.find((piece) => 'profile' in piece) : undefined;
    this.phase = first ? first.distance - this.alongTo(translationOf(first.matrix)) : (dressing.phase ?? 0);
  }

  get length(): number {
    return this.course.length;
  }

  /** A pipe whose ends coincide has no direction of its own. */
  at(along: number): Station {
    const { points } = this.built.route.centreline;
    return this.length > 0 ? this.course.at(along) : { point: points[0], forward: [0, 0, 1], up: [0, 1, 0] };
  }

  /** The metres along it to the place that is nearest to a point. */
  alongTo(target: Vec3): number {
    let along = this.course.distanceTo(target);
    for (let round = 0; round < REFINEMENTS; round++) {
      const { point, forward } = this.at(along);
      along = clamp(along + dot(subtract(target, point), forward), 0, this.length);
    }
    return along;
  }

  /** The metres along it to a piece's origin. The strands of a bunch count metres of their own. */
  startOf(piece: Piece): number {
    return isFlexible(this.built.pipe) ? this.alongTo(translationOf(piece.matrix)) : piece.distance - this.phase;
  }
}

export const lineOf = memoize((built: BuiltPipe) => new RunLine(built));
