import type { Havok } from '../collision/havok.js';
import type { Steps } from '../math/steps.js';
import type { Project } from '../project/project.js';
import type { Bounds } from '../math/bounds.js';
import type { BuiltPipe } from './built-pipe.js';
import { Dressings } from './dressings.js';
import { Router } from './router.js';

/** A level and its pipes, routed and dressed. Each call redoes only what has changed since the last. */
export class Plant extends Router {
  private readonly dressings: Dressings;

  constructor(havok: Havok) {
    super(havok);
    this.dressings = new Dressings(this.world);
  }

  /** Every pipe with its pieces, in file order. A pipe that did not change is the same object as last time. */
  *build(project: Project): Steps<BuiltPipe[]> {
    return yield* this.dressings.update(yield* this.update(project));
  }

  protected override forget(changed: Bounds[]): void {
    super.forget(changed);
    this.dressings.forget(changed);
  }
}
