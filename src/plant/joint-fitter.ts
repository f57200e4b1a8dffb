import type { CollisionWorld } from '../collision/collision-world.js';
import type { Solid } from '../collision/solid.js';
import type { Arm } from '../dress/junctions/junction.js';
import { emptyBounds, intersects, type Bounds } from '../math/bounds.js';
import { advance, type Vec3 } from '../math/vec3.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { sectionOf } from '../project/section.js';
import { closeLog, holdsIn, logQuery, newQueryLog, type QueryLog } from '../route/query-log.js';
import { straightSolid } from '../route/run-solids.js';
import type { SolidIndex } from '../route/solid-index.js';
import type { Joint, JointForms } from './joints.js';
import { surroundingsOf } from './surroundings.js';

/** The form that a junction was given, and what was looked at to choose it. */
interface Choice {
  joint: Joint;
  footprint: Bounds;
  pipeQueries: QueryLog;
}

/** Metres by which a pipe may sink into something and only count as resting on it. */
const RESTING_DEPTH = 0.003;

/** The bare pipe beside a junction. */
function stubOf(point: Vec3, { pipe, outward, up, room }: Arm): Solid[] {
  const section = sectionOf(pipe);
  const length = Math.min(room, Math.max(section.width, section.height));
  const margin = -Math.min(RESTING_DEPTH, section.width / 4, section.height / 4);
  return length > 0 ? [straightSolid(point, advance(point, outward, length), up, section, margin)] : [];
}

/** Gives each junction its standard fitting if that has room, and otherwise a compact one. */
export class JointFitter {
  private choices = new Map<JointForms, Choice>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    for (const [forms, { footprint }] of this.choices) {
      if (changed.some((bounds) => intersects(bounds, footprint))) this.choices.delete(forms);
    }
  }

  /** Adds each fitting to the index, so that later ones keep clear of it. */
  update(junctions: JointForms[], index: SolidIndex): Joint[] {
    const before = this.choices;
    this.choices = new Map();
    return junctions.map((forms) => {
      const known = before.get(forms);
      const choice = known && holdsIn(known.pipeQueries, index) ? known : this.choose(forms, index);
      this.choices.set(forms, choice);
      index.add(choice.joint.groups);
      return choice.joint;
    });
  }

  private choose({ point, arms, standard, compact, saved }: JointForms, index: SolidIndex): Choice {
    const { pipe } = standard.bearer;
    const [footprint, pipeQueries] = [emptyBounds(), newQueryLog(pipe.name)];
    const surroundings = surroundingsOf(pipe, this.world, (bounds) => logQuery(pipeQueries, index, bounds), footprint);
    const joined = arms.map((arm) => arm.pipe.name);
    const isClear = (solid: Solid): boolean => surroundings.isClear(solid, joined);
    // Where the user has put the pipes themselves through something, a smaller fitting would not help.
    const isBeyondHelp = (): boolean =>
      arms.every((arm) => fixedPointsOf(arm.pipe)) && !arms.flatMap((arm) => stubOf(point, arm)).every(isClear);
    const joint = saved ?? (standard.fitting.solids.every(isClear) || isBeyondHelp() ? standard : compact());
    closeLog(pipeQueries, index);
    return { joint, footprint, pipeQueries };
  }
}
