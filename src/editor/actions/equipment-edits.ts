import { distance, type Vec3 } from '../../math/vec3.js';
import type { EquipmentKind, EquipmentSpot } from '../../project/equipment-edits.js';
import type { PipeSpec } from '../../project/pipe.js';
import { toPipeSpace } from '../../plant/ends/end-place.js';

const SAME_SPOT = 1e-3;

/** Adds a valve, gauge or label, and returns the position that identifies it in a selection. */
export function addEquipment(pipe: PipeSpec, kind: EquipmentKind, world: Vec3): EquipmentSpot {
  const spot = { kind, at: toPipeSpace(pipe, world) };
  (pipe.added ??= []).push(spot);
  return spot;
}

/** Takes hand-placed equipment out of `added`. Automatic equipment is listed in `removed` instead. */
export function removeEquipment(pipe: PipeSpec, spot: EquipmentSpot): void {
  const index = pipe.added?.findIndex(({ kind, at }) => kind === spot.kind && distance(at, spot.at) < SAME_SPOT) ?? -1;
  if (index < 0) (pipe.removed ??= []).push(spot);
  else if (pipe.added!.length > 1) pipe.added!.splice(index, 1);
  else delete pipe.added;
}

/** Slides equipment to a new place, where it counts as placed by hand. */
export function moveEquipment(pipe: PipeSpec, spot: EquipmentSpot, world: Vec3): EquipmentSpot {
  removeEquipment(pipe, spot);
  return addEquipment(pipe, spot.kind, world);
}
