import { formatPoint } from '../../math/vec3.js';
import { placeOfEnd, settingsOfEnd } from '../../plant/ends/end-place.js';
import { holdNear } from '../../plant/ends/find-hold.js';
import { holdOfEnd, isAtHold } from '../../plant/ends/follow-level.js';
import type { Meshes } from '../../plant/ends/holders.js';
import { anchorName, ENDS, type End } from '../../project/end-anchor.js';
import type { Pipe } from '../../project/pipe.js';
import type { Fix } from '../fix.js';
import type { Problem } from '../problem.js';
import { hasSavedRoute, routeAgainFix, type Validator } from '../validator.js';

/** Metres within which a fix looks for something else to hold an end. */
const FIX_REACH = 3;

/** A saved route may take another holder only where it is, as after a mesh was renamed. */
function refixOf(meshes: Meshes, pipe: Pipe, end: End): Fix {
  const hold = holdNear(meshes, placeOfEnd(pipe, end)!, FIX_REACH);
  if (!hold || (hasSavedRoute(pipe) && !isAtHold(pipe, end, hold)))
    return { label: `Free the ${end}`, action: 'free-end', pipe: pipe.name, end };
  const settings = { ...settingsOfEnd(pipe, end, hold), [`${end}At`]: hold.anchor };
  return { label: `Fix it to ${anchorName(hold.anchor)}`, action: 'set', pipe: pipe.name, settings };
}

function check(meshes: Meshes, pipe: Pipe, end: End): Problem[] {
  const hold = holdOfEnd(meshes, pipe, end);
  const isHeld = typeof hold === 'object';
  if (!hold || (isHeld && (!hasSavedRoute(pipe) || isAtHold(pipe, end, hold)))) return [];
  const [place, name] = [placeOfEnd(pipe, end)!.point, JSON.stringify(anchorName(pipe[`${end}At`]!))];
  const why = isHeld
    ? 'which has moved away from the saved route'
    : { gone: 'which is not in the level', missed: 'which is no longer in line with it' }[hold];
  const message = `Its ${end} at ${formatPoint(place)} is fixed to ${name}, ${why}.`;
  const fix = isHeld ? routeAgainFix(pipe) : refixOf(meshes, pipe, end);
  return [{ kind: 'loose-end', severity: 'warning', pipe: pipe.name, message, place, fix }];
}

/** Ends that have lost what they were fixed to, or that a saved route keeps from following it. */
export function looseEnds(): Validator {
  let [known, level] = [new WeakMap<Pipe, Problem[]>(), undefined as Meshes | undefined];
  return ({ pipes, meshes }) => {
    if (meshes !== level) [known, level] = [new WeakMap(), meshes];
    return pipes.flatMap(({ pipe }) => {
      if (!known.has(pipe))
        known.set(
          pipe,
          ENDS.flatMap((end) => check(meshes, pipe, end)),
        );
      return known.get(pipe)!;
    });
  };
}
