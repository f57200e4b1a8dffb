import { unitNamed, type Unit } from '../units.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The names that a column or property goes by, without case or punctuation. Where a file has two, the earlier wins. */
const NAMES = {
  pipe: words(`pipe pipeid pipename pipeno pipenumber line lineid linename lineno linenumber path pathid pathname
    polyline polylineid link linkid linkname route run`),
  node: words('node nodeid nodename junction junctionid manhole manholeid'),
  id: words('name id tag assetid facilityid label fid objectid'),
  order: words('order sequence seq index vertex vertexindex vertexorder pointindex pointorder point pointno step'),
  x: words('x xcoord xcoordinate coordx posx pointx easting east longitude lon lng long'),
  y: words('y ycoord ycoordinate coordy posy pointy northing north latitude lat'),
  z: words(`z zcoord zcoordinate coordz posz pointz elevation elev altitude alt height level invert invertlevel
    invertelevation`),
  x1: words('x1 startx xstart fromx'),
  y1: words('y1 starty ystart fromy'),
  z1: words('z1 startz zstart fromz'),
  x2: words('x2 endx xend tox'),
  y2: words('y2 endy yend toy'),
  z2: words('z2 endz zend toz'),
  from: words(`from fromnode fromnodeid fromid startnode startnodeid startnodename node1 usnode usnodeid upstream
    upstreamnode start source`),
  to: words(`to tonode tonodeid toid endnode endnodeid endnodename node2 dsnode dsnodeid downstream downstreamnode end
    target`),
  size: words(`outsidediameter outerdiameter od diameter pipediameter diam pipediam dia pipedia nominaldiameter dn nps
    pipesize pipesz nominalsize size bore radius otherdiameter`),
  service: words('service fluid medium system systemtype commodity product contents utility'),
  closed: words('closed isclosed'),
};

export type Role = keyof typeof NAMES;

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.map((name, rank) => [name, { role: role as Role, rank }])),
);
const IMPLIED_UNITS: Record<string, Unit> = { dn: 'mm', nps: 'in' };
const LONGEST_HEADING = 80;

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

/** Splits a heading such as `Diameter (mm)` or `elevationFt` into its name and unit. */
function readHeading(heading: string): { name: string; unit?: Unit } {
  const name = bareName(heading);
  if (ROLES.has(name)) return { name, unit: IMPLIED_UNITS[name] };
  const parts = heading.split(/[^\p{L}\d"]+|(?<=[a-z])(?=[A-Z])/u).filter((part) => part !== '');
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
    if (heading.length > LONGEST_HEADING) return;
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
