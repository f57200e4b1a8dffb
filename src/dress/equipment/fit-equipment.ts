import { transformPoint } from '../../math/matrix.js';
import { distance } from '../../math/vec3.js';
import { EQUIPMENT_KINDS } from '../../project/equipment-edits.js';
import { ALL_EQUIPMENT, EQUIPMENT, type EquipmentName } from '../../project/equipment.js';
import { pipeToWorld, type Pipe } from '../../project/pipe.js';
import { isRound } from '../../project/styles.js';
import type { Assembly } from '../assembly.js';
import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import { isLevel, placesNear } from '../run.js';
import { fitDrainOrVent, fitGauge } from './gauges-and-drains.js';
import { fitLabel } from './labels.js';
import { fitValve, valveKindAt } from './valves.js';

/** Each of these builds one item within `range` metres of a mark, if it fits. */
const MODELS: Record<EquipmentName, (layout: Layout, mark: Mark, range: number) => Assembly | undefined> = {
  valve: (layout, mark, range) => fitValve(layout, mark, range, valveKindAt(layout.run, mark)),
  checkValve: (layout, mark, range) => fitValve(layout, mark, range, 'check'),
  gauge: fitGauge,
  drainOrVent: fitDrainOrVent,
  label: fitLabel,
};

/** Metres within which a removal finds the item that it means. */
const REMOVAL_REACH = 0.3;
/** How many straights an item tries when its own has no room. */
const STRAIGHTS_TRIED = 4;

export const canCarry = (pipe: Pipe, kind: EquipmentName): boolean => isRound(pipe) || EQUIPMENT[kind].fitsOn === 'any';

function fit(layout: Layout, name: EquipmentName, mark: Mark, range: number, added?: number): boolean {
  if (!canCarry(layout.run.pipe, name) || (EQUIPMENT[name].fitsOn === 'level' && !isLevel(mark.span))) return false;
  const assembly = MODELS[name](layout, mark, range);
  const kind = EQUIPMENT_KINDS.find((editable) => editable === name);
  if (assembly && kind) assembly.editable = added === undefined ? { kind } : { kind, added };
  return !!assembly;
}

function fitEvery(layout: Layout, marks: Marks, kind: EquipmentName, spacing: number, phase: number): void {
  const { straights, length } = layout.run;
  const fitted = marks.every(spacing, phase).filter((mark) => fit(layout, kind, mark, spacing / 2));
  if (spacing === 0 || fitted.length > 0 || length < spacing / 2) return;
  // A short run can fall between the marks, and should still show what was asked for.
  const longest = [...straights].sort((a, b) => b.length - a.length).slice(0, STRAIGHTS_TRIED);
  longest.some((span) => fit(layout, kind, marks.at({ span, along: span.length * phase }), span.length));
}

function fitAutomatic(layout: Layout, marks: Marks): void {
  const { pipe, straights } = layout.run;
  for (const [kind, { atStart, every, chance }] of ALL_EQUIPMENT) {
    if (atStart && pipe[atStart])
      straights.slice(0, STRAIGHTS_TRIED).some((span) => fit(layout, kind, marks.at({ span, along: 0 }), span.length));
    if (every) fitEvery(layout, marks, kind, Number(pipe[every.setting]), every.phase);
    for (const mark of chance ? marks.byChance(Number(pipe[chance.setting]), chance.salt) : [])
      fit(layout, kind, mark, mark.span.length);
  }
}

/** Fits equipment by the settings and then applies the hand edits, so that an edit never moves anything else. */
export function fitEquipment(layout: Layout, marks: Marks): void {
  const { run } = layout;
  const { added = [], removed = [] } = run.pipe;
  fitAutomatic(layout, marks);

  const toWorld = pipeToWorld(run.pipe);
  for (const { kind, at } of removed) {
    const point = transformPoint(toWorld, at);
    const away = ({ station }: Assembly): number => distance(station.point, point);
    const near = layout.assemblies.filter(
      (other) => other.editable?.kind === kind && away(other) <= REMOVAL_REACH + run.size / 2,
    );
    if (near.length > 0) layout.remove(near.sort((a, b) => away(a) - away(b))[0]);
  }
  added.forEach(({ kind, at }, index) => {
    const places = placesNear(run, transformPoint(toWorld, at)).slice(0, STRAIGHTS_TRIED);
    places.some((place) =>
      fit(layout, kind, marks.at(place, index), Math.min(place.span.length, 2 + 8 * run.size), index),
    );
  });
}
