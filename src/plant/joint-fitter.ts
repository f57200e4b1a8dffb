import type { CollisionWorld } from '../collision/collision-world.js';
import type { Solid } from '../collision/solid.js';
import type { Arm } from '../dress/junctions/junction.js';
import { areClearOfLevel } from '../dress/level-clearance.js';
import { isClear } from '../dress/surroundings.js';
import { axesOf, Volume } from '../dress/volume.js';
import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { advance, type Vec3 } from '../math/vec3.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { sectionOf } from '../project/section.js';
import { holdsIn } from '../route/query-log.js';
import { straightSolid } from '../route/run-solids.js';
import type { SolidIndex } from '../route/solid-index.js';
import type { Joint, JointForms } from './joints.js';
import { forgetIn, LoggedSurroundings, type Asked } from './surroundings.js';

/** The form that a junction was given, and what was looked at to choose it. */
interface Choice extends Asked {
  joint: Joint;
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
    forgetIn(this.choices, changed);
  }

  /** Adds each fitting to the index, so that later ones keep clear of it. */
  *update(junctions: JointForms[], index: SolidIndex): Steps<Joint[]> {
    const choices = new Map<JointForms, Choice>();
    for (const forms of junctions) {
      let choice = this.choices.get(forms);
      if (!choice || !holdsIn(choice.pipeQueries, index)) {
        choice = this.choose(forms, index);
        yield;
      }
      choices.set(forms, choice);
      index.add(choice.joint.groups);
    }
    this.choices = choices;
    return [...choices.values()].map(({ joint }) => joint);
  }

  private choose({ point, arms, standard, compact, saved }: JointForms, index: SolidIndex): Choice {
    const surroundings = new LoggedSurroundings(standard.bearer.pipe, this.world, index);
    const joined = arms.map((arm) => arm.pipe.name);
    const { solids, lead } = standard.fitting;
    const hasRoom = (): boolean =>
      areClearOfLevel(surroundings, solids, axesOf(lead.outward, lead.up)) &&
      surroundings.isClearOfPipes(new Volume(solids), joined);
    // Where the user has put the pipes themselves through something, a smaller fitting would not help.
    const isBeyondHelp = (): boolean =>
      arms.every((arm) => fixedPointsOf(arm.pipe)) &&
      !arms.flatMap((arm) => stubOf(point, arm)).every((stub) => isClear(surroundings, stub, joined));
    const joint = saved ?? (hasRoom() || isBeyondHelp() ? standard : compact());
    return { joint, ...surroundings.close() };
  }
}
