import { unitNamed, type Unit } from '../units.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

const X = words('x easting east longitude lon lng long');
const Y = words('y northing north latitude lat');
const Z = words('z elevation elev altitude alt height level invert invertlevel invertelevation invertelev');
const START = words('1 start from begin us up upstream');
const END = words('2 end to ds down downstream');

/** The names of a coordinate at one end of a segment, such as `x1`, `startx` and `xstart`. */
const atEnd = (axisNames: string[], endNames: string[]): string[] =>
  axisNames.flatMap((axis) => endNames.flatMap((end) => [axis + end, end + axis]));

/** The names that a column or property goes by, without case or punctuation. Where a file has two, the earlier wins. */
const NAMES = {
  pipe: words(`pipe pipeid pipename pipeno pipenumber line lineid linename lineno linenumber path pathid pathname
    polyline polylineid link linkid linkname route run`),
  node: words('node nodeid nodename junction junctionid manhole manholeid'),
  id: words('name id tag assetid facilityid label fid objectid'),
  order: words('order sequence seq index vertex vertexindex vertexorder pointindex pointorder point pointno step'),
  x: [...words('x xcoord xcoordinate coordx posx pointx'), ...X.slice(1)],
  y: [...words('y ycoord ycoordinate coordy posy pointy'), ...Y.slice(1)],
  z: [...words('z zcoord zcoordinate coordz posz pointz'), ...Z.slice(1)],
  x1: atEnd(X, START),
  y1: atEnd(Y, START),
  z1: atEnd(Z, START),
  x2: atEnd(X, END),
  y2: atEnd(Y, END),
  z2: atEnd(Z, END),
  from: words(`from fromnode fromnodeid fromid startnode startnodeid startnodename node1 usnode usnodeid upstream
    upstreamnode start source`),
  to: words(`to tonode tonodeid toid endnode endnodeid endnodename node2 dsnode dsnodeid downstream downstreamnode end
    target`),
  size: words(`outsidediameter outerdiameter od diameter pipediameter diam pipediam dia pipedia nominaldiameter dn nps
    pipesize pipesz nominalsize size bore radius otherdiameter`),
  service: words('service fluid medium system systemtype commodity product contents utility'),
  /** Known only so that a duct's "height" is not taken for its elevation. */
  width: words('width'),
  closed: words('closed isclosed'),
};

export type Role = keyof typeof NAMES;

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.map((name, rank) => [name, { role: role as Role, rank }])),
);
const IMPLIED_UNITS: Record<string, Unit> = { dn: 'mm', nps: 'in' };
const MAX_HEADING_LENGTH = 80;

export interface Column {
  index: number;
  /** As the file has it. */
  heading: string;
  /** Which of its role's names it has. */
  name: string;
  unit?: Unit;
  /** Another column has the same name, so neither can be trusted. */
  isRepeated?: boolean;
}

export type Columns = Partial<Record<Role, Column>>;

/** A key without case or punctuation: `Up_Axis` gives `upaxis`. */
export const bareName = (key: string): string =>
  key
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

export const wordsIn = (heading: string): string[] =>
  heading.split(/[^\p{L}\d"]+|(?<=[a-z])(?=[A-Z])/u).filter((part) => part !== '');

/** Splits a heading such as `Diameter (mm)` or `elevationFt` into its name and unit. */
function readHeading(heading: string): { name: string; unit?: Unit } {
  const name = bareName(heading);
  if (ROLES.has(name)) return { name, unit: IMPLIED_UNITS[name] };
  const parts = wordsIn(heading);
  for (let cut = 1; cut < parts.length; cut++) {
    const [stem, rest] = [bareName(parts.slice(0, cut).join('')), parts.slice(cut).join('')];
    const unit = unitNamed(rest) ?? unitNamed(rest.replace(/^in/i, ''));
    if (ROLES.has(stem) && (unit || /^(deg|degrees|dd)$/i.test(rest))) return { name: stem, unit };
  }
  // Registers name it freely, as in MAIN_DIAM_IN.
  if (parts.some((part) => /^diam(eter)?$/i.test(part)) && !name.includes('unit'))
    return { name: 'otherdiameter', unit: unitNamed(parts.at(-1)!) };
  return { name };
}

/** Finds what each heading stands for. Headings that we do not know are left out. */
export function columnsOf(headings: readonly string[]): Columns {
  const columns: Columns = {};
  headings.forEach((heading, index) => {
    if (heading.length > MAX_HEADING_LENGTH) return;
    const { name, unit } = readHeading(heading);
    const known = ROLES.get(name);
    if (!known) return;
    const rival = columns[known.role];
    if (rival?.name === name) rival.isRepeated ||= rival.unit === unit && name !== 'otherdiameter';
    else if (!rival || known.rank < ROLES.get(rival.name)!.rank)
      columns[known.role] = { index, heading: heading.trim(), name, unit };
  });
  return columns;
}

/** Whether rows with these columns can be points, links or segments. */
export const holdsGeometry = ({ x, y, from, to, x1, x2 }: Columns): boolean =>
  Boolean((x && y) ?? (from && to) ?? (x1 && x2));
