import { transformPoint } from '../math/matrix.js';
import { distance } from '../math/vec3.js';
import type { EquipmentKind } from '../project/equipment-edits.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import type { Assembly } from './assembly.js';
import { fitLabel } from './labels.js';
import type { Layout } from './layout.js';
import type { Mark, Marks } from './marks.js';
import { isLevel, placesNear } from './run.js';
import { fitDrainOrVent, fitGauge } from './taps.js';
import { fitValve, valveKindAt } from './valves.js';

type Fitter = (layout: Layout, mark: Mark, range: number) => Assembly | undefined;

const FITTERS: Record<EquipmentKind, Fitter> = {
  valve: (layout, mark, range) => fitValve(layout, mark, range, valveKindAt(layout.run, mark)),
  gauge: fitGauge,
  label: fitLabel,
};

/** Shares of a spacing, so that kinds with the same spacing do not want the same place. */
const PHASES: Record<EquipmentKind, number> = { valve: 0.41, gauge: 0.53, label: 0.23 };

/** Metres within which a removal finds the item that it means. */
const REMOVAL_REACH = 0.3;
/** How many straights an item tries when its own has no room. */
const STRAIGHTS_TRIED = 4;

/** Trays and ducts carry labels alone. */
export const canCarry = (pipe: Pipe, kind: EquipmentKind): boolean => sectionOf(pipe).round || kind === 'label';

function fit(layout: Layout, kind: EquipmentKind, mark: Mark, range: number, added?: number): boolean {
  const assembly = canCarry(layout.run.pipe, kind) ? FITTERS[kind](layout, mark, range) : undefined;
  if (assembly) assembly.editable = added === undefined ? { kind } : { kind, added };
  return !!assembly;
}

function fitEvery(layout: Layout, marks: Marks, kind: EquipmentKind, spacing: number): void {
  const { straights, length } = layout.run;
  const fitted = marks.every(spacing, PHASES[kind]).filter((mark) => fit(layout, kind, mark, spacing / 2));
  if (spacing === 0 || fitted.length > 0 || length < spacing / 2) return;
  // A short run can fall between the marks, and should still show what was asked for.
  const longest = [...straights].sort((a, b) => b.length - a.length).slice(0, STRAIGHTS_TRIED);
  longest.some((span) => fit(layout, kind, marks.at({ span, along: span.length * PHASES[kind] }), span.length));
}

function fitAutomatic(layout: Layout, marks: Marks): void {
  const { pipe, section, straights } = layout.run;
  if (pipe.valveAtStart) {
    straights.slice(0, STRAIGHTS_TRIED).some((span) => fit(layout, 'valve', marks.at({ span, along: 0 }), span.length));
  }
  fitEvery(layout, marks, 'valve', pipe.valveEvery);
  for (const mark of marks.byChance(pipe.valveChance, 'valve')) fit(layout, 'valve', mark, mark.span.length);
  if (section.round) {
    for (const mark of marks.byChance(pipe.checkValveChance, 'check'))
      fitValve(layout, mark, mark.span.length, 'check');
  }
  fitEvery(layout, marks, 'gauge', pipe.gaugeEvery);
  for (const mark of marks.byChance(pipe.gaugeChance, 'gauge')) fit(layout, 'gauge', mark, mark.span.length);
  for (const mark of marks.byChance(pipe.drainVentChance, 'tap')) {
    if (section.round && isLevel(mark.span)) fitDrainOrVent(layout, mark, mark.span.length);
  }
  fitEvery(layout, marks, 'label', pipe.labelEvery);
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
