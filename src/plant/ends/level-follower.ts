import { isEqual } from '../../math/equal.js';
import type { Steps } from '../../math/steps.js';
import type { PipeSpec } from '../../project/pipe.js';
import { followLevelInSteps } from './follow-level.js';
import type { Meshes } from './holders.js';

/** `followLevel` for a project that is being edited. While the level stays, only the pipes that changed are looked at. */
export class LevelFollower {
  private meshes?: Meshes;
  /** Copies of the pipes that are known to be where the level holds them. */
  private readonly settled = new Map<string, PipeSpec>();

  *follow(meshes: Meshes, pipes: PipeSpec[]): Steps<PipeSpec[]> {
    const isSameLevel = meshes === this.meshes;
    this.meshes = meshes;
    if (!isSameLevel || this.settled.size > 2 * pipes.length) this.settled.clear();
    if (!isSameLevel) return yield* followLevelInSteps(meshes, pipes);
    const held = pipes.filter(({ startAt, endAt, nearby }) => startAt || endAt || nearby);
    const changed = held.filter((pipe) => !isEqual(this.settled.get(pipe.name), pipe));
    if ((yield* followLevelInSteps(meshes, changed)) !== changed) return yield* followLevelInSteps(meshes, pipes);
    for (const pipe of changed) this.settled.set(pipe.name, JSON.parse(JSON.stringify(pipe)) as PipeSpec);
    return pipes;
  }
}
