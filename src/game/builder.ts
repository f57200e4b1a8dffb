import type { Havok } from '../collision/havok.js';
import type { Kits } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import type { Steps } from '../math/steps.js';
import { Plant } from '../plant/plant.js';
import { ProblemFinder } from '../problems/problem-finder.js';
import { errorsFirst, type Problem } from '../problems/problem.js';
import { kitProblems } from '../problems/validators/missing-kits.js';
import type { Project } from '../project/project.js';
import { prepareShapes } from './prepare-shapes.js';
import type { Results } from './pipe-scene.js';
import { warmHavok } from './warm-havok.js';

/** Routes and dresses projects on this thread. */
export class Builder {
  readonly plant: Plant;
  private readonly finder: ProblemFinder;

  constructor(private readonly havok: Havok) {
    this.plant = new Plant(havok);
    this.finder = new ProblemFinder(this.plant);
  }

  /**
   * The results hold the project with its ends where the level now holds them. `sharesThread` takes a little longer,
   * for shorter steps.
   */
  *build(given: Project, level: readonly LevelMesh[], kits: Kits, { sharesThread = false } = {}): Steps<Results> {
    const { plant, finder } = this;
    plant.scheduler.progress = 0;
    if (sharesThread) yield* warmHavok(this.havok);
    plant.setKits(kits);
    plant.setLevel(level);
    yield;
    if (sharesThread) yield* prepareShapes(plant.world, given.pipes);
    const pipes = yield* plant.build(given);
    const project = { ...given, pipes: plant.scheduler.followed };
    const findProblems = (): Problem[] => errorsFirst([...kitProblems(project, kits), ...finder.find(pipes, level)]);
    return { project, pipes, findProblems };
  }
}
