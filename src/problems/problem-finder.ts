import type { CollisionWorld } from '../collision/collision-world.js';
import type { LevelMesh } from '../level/level.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { errorsFirst, type Problem } from './problem.js';
import type { Validator } from './validator.js';
import { cableLengths } from './validators/cable-lengths.js';
import { levelCuts } from './validators/level-cuts.js';
import { looseBranches } from './validators/loose-branches.js';
import { looseEnds } from './validators/loose-ends.js';
import { missingRoutes } from './validators/missing-routes.js';
import { pipeOverlaps } from './validators/pipe-overlaps.js';
import { unplacedEndPieces } from './validators/unplaced-end-pieces.js';
import { unplacedEquipment } from './validators/unplaced-equipment.js';
import { unsupportedSpans } from './validators/unsupported-spans.js';

const VALIDATORS: (() => Validator)[] = [
  missingRoutes,
  levelCuts,
  pipeOverlaps,
  looseBranches,
  looseEnds,
  unplacedEndPieces,
  unplacedEquipment,
  unsupportedSpans,
  cableLengths,
];

/** Lists the problems of a plant's pipes. Keep one with the plant: it checks again only what has changed. */
export class ProblemFinder {
  private readonly validators = VALIDATORS.map((create) => create());

  constructor(private readonly plant: { readonly world: CollisionWorld }) {}

  /** Takes what the plant last built, and the level that it was last given. Errors come first. */
  find(pipes: readonly BuiltPipe[], meshes: readonly LevelMesh[]): Problem[] {
    const scene = { pipes, meshes, world: this.plant.world };
    return errorsFirst(this.validators.flatMap((validate) => validate(scene)));
  }
}
