import { distance, type Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import type { DataLine, PathData } from '../path-data.js';
import { BadValue, RowErrors } from '../row-errors.js';
import { withEvenSlope, withRowHeights } from './line-heights.js';
import { POINT_AXES, type Axes, type Corners, type Row } from './row.js';
import { statedAxes, type StatedAxes } from './stated-axes.js';

const START_AXES: Axes = ['x1', 'y1', 'z1'];
const END_AXES: Axes = ['x2', 'y2', 'z2'];

const isLink = (row: Row): boolean =>
  Boolean(row.columns.from && row.columns.to) && (!row.columns.x || (!row.has('x') && !row.has('y')));

interface Group {
  line: Omit<DataLine, 'points'>;
  rows: { row: Row; point: Vec3 }[];
}

/** A pipe's size and service may be on any of its rows, but not differ between them. */
function mergeAttributes(line: Group['line'], { size, service, closed }: Group['line']): void {
  const differs = (what: string): BadValue =>
    new BadValue(`the ${what} differs from an earlier row of this pipe; give each stretch a name of its own`);
  if (size && line.size && (size.value !== line.size.value || size.ownUnit !== line.size.ownUnit))
    throw differs('size');
  if (service && line.service && service.toLowerCase() !== line.service.toLowerCase()) throw differs('service');
  line.size ??= size;
  line.service ??= service;
  line.closed ||= closed;
}

/** A column such as "point" may hold labels, which give no order. */
function inOrder(rows: Group['rows']): Vec3[] {
  const ranked = rows.map(({ row, point }) => ({ point, rank: Number(row.text('order')?.replace(',', '.')) }));
  if (ranked.every(({ rank }) => Number.isFinite(rank))) ranked.sort((a, b) => a.rank - b.rank);
  return ranked.map(({ point }) => point);
}

/** A row without a name carries on the pipe above it, as merged cells of a spreadsheet do. */
function groupPoints(rows: Row[], errors: RowErrors): DataLine[] {
  const groups = new Map<string | undefined, Group>();
  let name: string | undefined;
  for (const row of rows) {
    errors.attempt(row.place, () => {
      const attributes = row.attributes();
      name = row.text(row.columns.pipe ? 'pipe' : 'id') ?? name;
      const group = groups.get(name) ?? { line: { ...attributes, name }, rows: [] };
      groups.set(name, group);
      group.rows.push({ row, point: row.point() });
      mergeAttributes(group.line, attributes);
    });
  }
  errors.throwIfAny();
  if (rows.length > 1 && (groups.size === rows.length || (rows[0].columns.node && name === undefined))) {
    throw new InputError(
      `${rows[0].place()}: nothing joins these points. Add a "pipe" column that groups them, or import them together with a table of links, with "from" and "to" columns`,
    );
  }
  return [...groups.values()].map(({ line, rows: own }) => {
    if (own.length === 1)
      errors.add(line.place, `this is the only point of ${quote(line.name ?? 'the file')}, and a pipe needs two`);
    return { ...line, points: inOrder(own) };
  });
}

/** The points of a link or segment. Its corners may repeat its ends, and may be listed from either. */
function withCorners(start: Vec3, end: Vec3, corners?: Corners): Vec3[] {
  if (!corners?.points.length) return [start, end];
  const { points, hasHeights } = corners;
  const isAt = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && (!hasHeights || a[2] === b[2]);
  const isReversed = isAt(points[0], end) && isAt(points.at(-1)!, start);
  const all = [start, ...(isReversed ? points.toReversed() : points), end];
  return hasHeights ? all : withEvenSlope(all, start[2], end[2]);
}

function segmentOf(row: Row): DataLine {
  const hasHeights = row.columns.z1 && row.columns.z2;
  const [start, end] = [START_AXES, END_AXES].map(([x, y, z]): Vec3 => [
    row.number(x),
    row.number(y),
    hasHeights ? row.number(z) : 0,
  ]);
  const line = { ...row.attributes(), points: withCorners(start, end, row.corners) };
  return hasHeights || row.corners?.hasHeights ? line : withRowHeights(line, row);
}

/** Takes the rows that are corners of links, which name a link and no node, out of `pointRows`, and returns the nodes. */
function takeCorners(pointRows: Row[], linkRows: Row[], errors: RowErrors): Row[] {
  const links = new Map(linkRows.map((row) => [row.text('pipe') ?? row.text('id'), row]));
  return pointRows.filter((row) => {
    const link = row.has('pipe') && !row.has('node') && links.get(row.text('pipe'));
    if (!link) return true;
    const { points } = (link.corners ??= { points: [], hasHeights: row.has('z') });
    errors.attempt(row.place, () => points.push(row.point()));
    return false;
  });
}

function linkNodes(pointRows: Row[], linkRows: Row[], errors: RowErrors): DataLine[] {
  const nodeRows = takeCorners(pointRows, linkRows, errors);
  if (nodeRows.length === 0) {
    throw new InputError(
      `${linkRows[0].place()}: links need their nodes. Import them together with a table that has "id", "x" and "y" columns`,
    );
  }
  const nodes = new Map<string, Vec3>();
  const inAnyCase = new Map<string, Vec3 | undefined>();
  for (const row of nodeRows) {
    errors.attempt(row.place, () => {
      const [id, point] = [row.text('node') ?? row.text('id') ?? row.text('order'), row.point()];
      if (id === undefined) throw new BadValue('this node has no id');
      const known = nodes.get(id);
      if (known && distance(known, point) > 0) throw new BadValue(`an earlier node is called ${quote(id)} too`);
      if (!known) inAnyCase.set(id.toLowerCase(), inAnyCase.has(id.toLowerCase()) ? undefined : point);
      nodes.set(id, point);
    });
  }
  errors.throwIfAny();
  const nodeAt = (row: Row, end: 'from' | 'to'): Vec3 => {
    const id = row.text(end);
    if (id === undefined) throw new BadValue(`${row.columns[end]!.heading} is missing`);
    const point = nodes.get(id) ?? inAnyCase.get(id.toLowerCase());
    if (!point) throw new BadValue(`there is no node ${quote(id)}`);
    return point;
  };
  return linesOf(linkRows, errors, (row) => {
    const line = { ...row.attributes(), points: withCorners(nodeAt(row, 'from'), nodeAt(row, 'to'), row.corners) };
    return nodeRows[0].columns.z || row.corners?.hasHeights ? line : withRowHeights(line, row);
  });
}

function linesOf(rows: Row[], errors: RowErrors, lineOf: (row: Row) => DataLine): DataLine[] {
  const lines: DataLine[] = [];
  for (const row of rows) errors.attempt(row.place, () => lines.push(lineOf(row)));
  return lines;
}

/** One network has one set of axes, however many tables its points are in. */
function commonAxes(points: Row[], segments: Row[]): StatedAxes {
  const stated = (rows: Row[], axes: Axes): [Row, StatedAxes][] =>
    rows.filter((row, i) => row.columns !== rows[i - 1]?.columns).map((row) => [row, statedAxes(row, axes)]);
  const [[first, axes], ...others] = [...stated(points, POINT_AXES), ...stated(segments, START_AXES)];
  const meaning = ({ units, heightUnit, up }: StatedAxes): string =>
    JSON.stringify([{ ...units, by: '' }, heightUnit, up]);
  const odd = others.find(([, other]) => meaning(other) !== meaning(axes));
  if (odd) throw new InputError(`${odd[0].place()}: the coordinates' names or units differ from ${first.place()}`);
  return axes;
}

/** Reads rows that are points grouped by pipe, nodes and links, or segments with both ends on one row. */
export function readRows(file: string, rows: Row[]): PathData {
  const errors = new RowErrors();
  const [points, links, segments]: Row[][] = [[], [], []];
  for (const row of rows) {
    errors.attempt(row.place, () =>
      (row.columns.x1 && row.columns.x2 ? segments : isLink(row) ? links : points).push(row),
    );
  }
  errors.throwIfAny();
  const lines = [
    ...(links.length > 0 ? linkNodes(points, links, errors) : groupPoints(points, errors)),
    ...linesOf(segments, errors, segmentOf),
  ];
  errors.throwIfAny();
  if (lines.length === 0) return { file, lines, notes: [] };
  const hasInverts = (points[0]?.columns.z ?? segments[0]?.columns.z2)?.name.includes('invert');
  const notes = hasInverts ? [`${file}: invert levels are used as centrelines.`] : [];
  const nodes = points.filter((row) => links.length === 0 || row.has('node') || !row.has('pipe'));
  return { file, lines, notes, ...commonAxes(nodes.length > 0 ? nodes : points, segments) };
}
