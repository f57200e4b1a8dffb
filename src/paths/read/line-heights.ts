import { distance, type Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import type { DataLine } from '../path-data.js';
import type { Role } from './columns.js';
import type { Row } from './row.js';

/** Sets the third coordinates so that the line rises evenly from `start` to `end`. */
export function withEvenSlope(points: Vec3[], start: number, end: number): Vec3[] {
  const plan = points.map(([x, y]): Vec3 => [x, y, 0]);
  let total = 0;
  const along = plan.map((point, i) => (total += distance(point, plan[i - 1] ?? point)));
  const shareAt = (i: number): number => (total > 0 ? along[i] / total : i / (plan.length - 1));
  return plan.map(([x, y], i) => [x, y, start + (end - start) * shareAt(i)]);
}

/** A "level" may be a storey such as "B1", and beside a "width" a "height" is the size of a duct. */
function givesHeight(row: Row, role: Role): boolean {
  const [name, text = ''] = [row.columns[role]?.name, row.text(role)];
  if (name === 'height' && row.has('width')) return false;
  return /\d/.test(text) && !(name === 'level' && /[a-z]/i.test(text));
}

/** Lifts a line that is drawn in plan to the height that its row gives: one for each end, or one for all of it. */
export function withRowHeights(line: DataLine, row: Row): DataLine {
  const hasBothEnds = givesHeight(row, 'z1') && givesHeight(row, 'z2');
  const roles = hasBothEnds ? (['z1', 'z2'] as const) : (['z', 'z1', 'z2'] as const).filter((z) => givesHeight(row, z));
  if (roles.length === 0) return { isFlat: true, ...line };
  const [start, end] = [roles[0], roles[hasBothEnds ? 1 : 0]];
  const points = withEvenSlope(line.points, row.number(start), row.number(end));
  return { heightColumn: row.columns[start], ...line, points };
}

/** Says which columns gave the heights of whole lines. */
export function noteHeightColumns(file: string, lines: readonly DataLine[]): string[] {
  const columns = new Map(lines.flatMap(({ heightColumn: column }) => (column ? [[column.heading, column]] : [])));
  return [...columns.values()].map(({ heading }) => `${file}: ${quote(heading)} gives the height of the centreline.`);
}
