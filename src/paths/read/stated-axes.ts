import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import type { PathData, StatedUnits } from '../path-data.js';
import { METRES_IN, UNIT_NAMES, type Unit } from '../units.js';
import { POINT_AXES, type Axes, type Row } from './row.js';

export const statedLength = (unit: Unit, by: string): StatedUnits => ({
  kind: 'length',
  metres: METRES_IN[unit],
  name: UNIT_NAMES[unit],
  by,
});

export type StatedAxes = Pick<PathData, 'units' | 'heightUnit' | 'up'>;

/** What the headings of a point's coordinates say: `easting` is on a map, `lat` in degrees and `x_ft` in feet. */
export function statedAxes({ columns, place }: Row, axes: Axes = POINT_AXES): StatedAxes {
  const [x, y, third] = axes.map((role) => columns[role]);
  // A segment with a height at one end only is a level line in plan.
  const z = axes[2] === 'z1' && !columns.z2 ? undefined : third;
  if (!x || !y) return {};
  if (x.unit && y.unit && x.unit !== y.unit) {
    throw new InputError(`${place()}: ${quote(x.heading)} and ${quote(y.heading)} must be in the same units`);
  }
  const [by, unit] = [`the column ${quote(x.heading)}`, x.unit ?? y.unit];
  const isPlan = !z || !x.name.includes('x') || !z.name.includes('z');
  return {
    units: /lon|lng/.test(x.name) ? { kind: 'degrees', by } : unit && statedLength(unit, by),
    heightUnit: z?.unit === unit ? undefined : z?.unit,
    up: isPlan ? 'z' : undefined,
  };
}
