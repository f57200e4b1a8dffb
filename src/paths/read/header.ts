import { quote } from '../../project/describe-issue.js';
import { columnsOf, wordsIn, type Columns } from './columns.js';

const GEOMETRY_WORD =
  /^([xyz]|elev.*|height|alt|altitude|depth|cover|level|invert.*|lat|latitude|lon|lng|longitude|easting|northing|coord.*|geom|geometry|wkt|vertices|(way)?points|slope)\d?$/i;

/** The headings of a table, or the keys of a JSON object. */
export class Header {
  readonly columns: Columns;
  /** The index of each column that looks like geometry and has not been read, by its heading. */
  readonly unreadGeometry = new Map<string, number>();

  constructor(headings: readonly string[]) {
    this.columns = columnsOf(headings);
    const { x, y, z, x1, y1, z1, x2, y2, z2 } = this.columns;
    const axes = [x, y, z, x1, y1, z1, x2, y2, z2].map((column) => column?.index);
    headings.forEach((heading, index) => {
      if (axes.includes(index) || wordsIn(heading).some((word) => GEOMETRY_WORD.test(word)))
        this.unreadGeometry.set(heading.trim(), index);
    });
  }
}

/** A note that names the geometry which was left unread, if there is any. */
export function noteUnread(file: string, rows: readonly { unreadGeometry(): string[] }[]): string[] {
  const headings = [...new Set(rows.flatMap((row) => row.unreadGeometry()))].map((heading) => quote(heading));
  const verbs = headings.length === 1 ? 'looks like geometry, but is' : 'look like geometry, but are';
  return headings.length === 0 ? [] : [`${file}: ${headings.join(', ')} ${verbs} not used.`];
}
