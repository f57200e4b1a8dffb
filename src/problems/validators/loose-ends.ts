import { transformPoint } from '../../math/matrix.js';
import { formatPoint } from '../../math/vec3.js';
import { placeOfEnd, settingsOfEnd } from '../../plant/ends/end-place.js';
import { isHold } from '../../plant/ends/find-hold.js';
import { holdNear, surfacesBeside } from '../../plant/ends/fix-to-level.js';
import { holdOfEnd, isAtHold } from '../../plant/ends/follow-level.js';
import { holdOfNearby, HOOK_GAP, keyOfNearby } from '../../plant/ends/follow-nearby.js';
import type { Meshes } from '../../plant/ends/holders.js';
import { placeOnPipe, type PipeFinder } from '../../plant/ends/on-pipes.js';
import { isFlexible } from '../../project/styles.js';
import { anchorOf, ENDS, type End } from '../../project/end-anchor.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import { kindOf } from '../../project/run-kind.js';
import type { Fix } from '../fix.js';
import type { Problem } from '../problem.js';
import { hasSavedRoute, routeAgainFix, type Validator } from '../validator.js';

/** Metres within which a fix looks for something else to hold an end. */
const FIX_REACH = 3;

const LOSSES = { gone: 'which is not in the level', missed: 'which is no longer in line with it' };

/** A saved route may take another holder only where it is. */
function refixOf(meshes: Meshes, pipe: Pipe, end: End): Fix {
  const hold = holdNear(meshes, placeOfEnd(pipe, end)!, FIX_REACH);
  if (!hold || (hasSavedRoute(pipe) && !isAtHold(pipe, end, hold)))
    return { label: `Free the ${end}`, action: 'free-end', pipe: pipe.name, end };
  const { name, pose } = hold.anchor;
  const settings = { ...settingsOfEnd(pipe, end, hold), [`${end}At`]: name, [`${end}AtPose`]: pose };
  return { label: `Fix it to ${name}`, action: 'set', pipe: pipe.name, settings };
}

function checkEnd(meshes: Meshes, find: PipeFinder, pipe: Pipe, end: End): Problem[] {
  const onPipe = placeOnPipe(meshes, find, pipe, end);
  const hold = onPipe ? { ...onPipe, anchor: anchorOf(pipe, end)! } : holdOfEnd(meshes, pipe, end);
  if (!hold || (isHold(hold) && (!hasSavedRoute(pipe) || isAtHold(pipe, end, hold)))) return [];
  const [place, name] = [placeOfEnd(pipe, end)!.point, JSON.stringify(pipe[`${end}At`])];
  const why = isHold(hold) ? 'which has moved away from the saved route' : LOSSES[hold];
  const message = `Its ${end} at ${formatPoint(place)} is fixed to ${name}, ${why}.`;
  const fix = isHold(hold) ? routeAgainFix(pipe) : refixOf(meshes, pipe, end);
  return [{ kind: 'loose-end', severity: 'warning', pipe: pipe.name, message, place, fix }];
}

function checkHooks(meshes: Meshes, pipe: Pipe): Problem[] {
  if (kindOf(pipe) !== 'hanging') return [];
  return pipe.via.flatMap((via, index): Problem[] => {
    const saved = pipe.nearby?.find((entry) => entry.gap <= HOOK_GAP && keyOfNearby(pipe, entry) === index);
    const hold = saved && holdOfNearby(meshes, pipe, saved);
    if (!hold || isHold(hold) || surfacesBeside(meshes, pipe, via, 2 * HOOK_GAP).length > 0) return [];
    const place = transformPoint(pipeToWorld(pipe), via);
    const message = `Its hook at ${formatPoint(place)} is fixed to ${JSON.stringify(saved.name)}, ${LOSSES[hold]}.`;
    const settings = { via: pipe.via.toSpliced(index, 1) };
    const fix: Fix = { label: 'Remove the hook', action: 'set', pipe: pipe.name, settings };
    return [{ kind: 'loose-hook', severity: 'warning', pipe: pipe.name, message, place, fix }];
  });
}

/** Ends and hooks that have lost what they were fixed to, or that a saved route keeps from following it. */
export function looseEnds(): Validator {
  let [known, level] = [new WeakMap<Pipe, Problem[]>(), undefined as Meshes | undefined];
  return ({ pipes, meshes }) => {
    if (meshes !== level) [known, level] = [new WeakMap(), meshes];
    const find: PipeFinder = (name) => pipes.find(({ pipe }) => pipe.name === name);
    return pipes.flatMap(({ pipe, route }) => {
      if (route.failure?.cause === 'bad-joint') return [];
      // A cable's end may be on a pipe, which can change while the cable does not.
      const mayBeOnPipe = isFlexible(pipe) && ENDS.some((end) => pipe[`${end}At`] && !pipe[`${end}AtPose`]);
      if (mayBeOnPipe || !known.has(pipe))
        known.set(pipe, [...ENDS.flatMap((end) => checkEnd(meshes, find, pipe, end)), ...checkHooks(meshes, pipe)]);
      return known.get(pipe)!;
    });
  };
}
