import { ALL_EQUIPMENT, EQUIPMENT, type EquipmentName } from '../../project/equipment.js';

import { isRound } from '../../project/styles.js';
import type { Assembly } from '../assembly.js';
import type { Layout } from '../layout.js';
import type { Mark, Marks } from '../marks.js';
import { isLevel } from '../run.js';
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

/** How many straights an item tries when its own has no room. */
export const STRAIGHTS_TRIED = 4;

export function fitEquipmentAt(layout: Layout, kind: EquipmentName, mark: Mark, range: number): Assembly | undefined {
  const { fitsOn } = EQUIPMENT[kind];
  if ((fitsOn !== 'any' && !isRound(layout.run.pipe)) || (fitsOn === 'level' && !isLevel(mark.span))) return undefined;
  const assembly = MODELS[kind](layout, mark, range);
  if (assembly) assembly.kind = kind;
  return assembly;
}

function fitEvery(layout: Layout, marks: Marks, kind: EquipmentName, spacing: number, phase: number): void {
  const { straights, length } = layout.run;
  const fitted = marks.every(spacing, phase).filter((mark) => fitEquipmentAt(layout, kind, mark, spacing / 2));
  if (spacing === 0 || fitted.length > 0 || length < spacing / 2) return;
  // A short run can fall between the marks, and should still show what was asked for.
  const longest = [...straights].sort((a, b) => b.length - a.length).slice(0, STRAIGHTS_TRIED);
  longest.some((span) => fitEquipmentAt(layout, kind, marks.at({ span, along: span.length * phase }), span.length));
}

export function fitEquipment(layout: Layout, marks: Marks): void {
  const { pipe, straights } = layout.run;
  for (const [kind, { atStart, every, chance }] of ALL_EQUIPMENT) {
    if (atStart && pipe[atStart])
      straights
        .slice(0, STRAIGHTS_TRIED)
        .some((span) => fitEquipmentAt(layout, kind, marks.at({ span, along: 0 }), span.length));
    if (every) fitEvery(layout, marks, kind, Number(pipe[every.setting]), every.phase);
    for (const mark of chance ? marks.byChance(Number(pipe[chance.setting]), chance.salt) : [])
      fitEquipmentAt(layout, kind, mark, mark.span.length);
  }
}
