import { canCarry } from '../../dress/equipment/fit-equipment.js';
import { transformPoint } from '../../math/matrix.js';
import { formatPoint } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { pipeToWorld } from '../../project/pipe.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

function check({ pipe, route, dressing }: BuiltPipe): Problem[] {
  // A baked pipe does not record which of its items were placed by hand.
  if (!pipe.added || pipe.baked || route.failure) return [];
  const placed = new Set(dressing.items.map(({ editable }) => editable?.added));
  return pipe.added
    .filter((_, index) => !placed.has(index))
    .map((equipment) => {
      const { kind, at } = equipment;
      const place = transformPoint(pipeToWorld(pipe), at);
      const cause = canCarry(pipe, kind) ? 'there is no room for it' : `a ${pipe.style} cannot carry one`;
      return {
        kind: 'unplaced-equipment',
        severity: 'warning',
        pipe: pipe.name,
        message: `The ${kind} added at ${formatPoint(place)} is left out, as ${cause}.`,
        place,
        fix: { label: `Remove the ${kind}`, action: 'remove-equipment', pipe: pipe.name, equipment },
      };
    });
}

/** Valves, gauges and labels that were placed by hand and are not drawn. */
export const unplacedEquipment = (): Validator => eachPipe(check);
