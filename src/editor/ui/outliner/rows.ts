import type { LevelEntry } from '../../../project/level-entry.js';
import { levelName } from '../../actions/names.js';
import type { MeshNames } from '../../actions/selection-edits.js';
import { ownerKey, selectPipes } from '../../actions/selection.js';
import type { Selected } from '../../state.js';

/** One line of the outliner. It holds only what stays the same while things are dragged. */
export interface OutlinerRow {
  key: string;
  label: string;
  depth: number;
  kind: 'heading' | 'level' | 'box' | 'mesh' | 'fill' | 'pipe';
  /** What a click selects; a heading has none. */
  item?: Selected;
  /** The pipes of a fill, which a click selects. */
  members?: Selected[];
  /** A mesh's place among its level's meshes. */
  meshIndex?: number;
  /** Set where the row has children. */
  expanded?: boolean;
  count?: number;
}

export interface OutlinerInput {
  levels: readonly Pick<LevelEntry, 'name' | 'file' | 'generate'>[];
  meshNames: MeshNames;
  pipes: readonly string[];
  /** The name of the fill that made each pipe, for those that one did. */
  fillOf?: ReadonlyMap<string, string>;
  /** The keys of rows that the user has expanded or collapsed. Headings start expanded, and the rest collapsed. */
  toggled: ReadonlySet<string>;
  search: string;
}

export const HEADING_KEYS = { pipes: 'pipes', levels: 'levels' };

export const itemsOf = ({ item, members = [] }: OutlinerRow): Selected[] => (item ? [item] : members);

export const fillKey = (name: string): string => `fill ${name}`;

const rowOf = (item: Selected, label: string, kind: OutlinerRow['kind']): OutlinerRow => ({
  key: ownerKey(item),
  label,
  depth: kind === 'mesh' ? 2 : 1,
  kind,
  item,
});

/** The rows that show. A search keeps the rows that match, and opens those above them. */
export function outlinerRows({ levels, meshNames, pipes, fillOf, toggled, search }: OutlinerInput): OutlinerRow[] {
  const wanted = search.trim().toLowerCase();
  const matches = (name: string): boolean => name.toLowerCase().includes(wanted);
  const withHeading = (key: string, label: string, count: number, rows: OutlinerRow[]): OutlinerRow[] => {
    if (wanted && rows.length === 0) return [];
    const expanded = wanted !== '' || !toggled.has(key);
    return [{ key, label, depth: 0, kind: 'heading', expanded, count }, ...(expanded ? rows : [])];
  };
  const levelRows = levels.flatMap((entry, level) => {
    const row = rowOf(
      { kind: 'level', level },
      levelName(entry),
      (entry.file ?? entry.generate) === undefined ? 'box' : 'level',
    );
    const names = row.kind === 'level' ? (meshNames[level] ?? []) : [];
    const isOpen = wanted !== '' || toggled.has(row.key);
    const meshRows = (isOpen ? names : []).flatMap((mesh, meshIndex) =>
      matches(mesh) ? { ...rowOf({ kind: 'mesh', level, mesh }, mesh, 'mesh'), meshIndex } : [],
    );
    if (meshRows.length === 0 && !matches(row.label)) return [];
    return [names.length > 0 ? { ...row, expanded: meshRows.length > 0, count: names.length } : row, ...meshRows];
  });
  const rowsOf = (names: string[]): OutlinerRow[] => names.map((pipe) => rowOf({ kind: 'pipe', pipe }, pipe, 'pipe'));
  const fillRows = [...new Set(fillOf?.values())].flatMap((label): OutlinerRow[] => {
    const [key, names] = [fillKey(label), pipes.filter((pipe) => fillOf!.get(pipe) === label)];
    const shown = rowsOf(wanted !== '' || toggled.has(key) ? names.filter(matches) : []).map((row) => ({
      ...row,
      depth: 2,
    }));
    if (names.length === 0 || (shown.length === 0 && !matches(label))) return [];
    return [
      {
        key,
        label,
        depth: 1,
        kind: 'fill',
        members: selectPipes(names),
        expanded: shown.length > 0,
        count: names.length,
      },
      ...shown,
    ];
  });
  const pipeRows = [...rowsOf(pipes.filter((pipe) => !fillOf?.has(pipe) && matches(pipe))), ...fillRows];
  return [
    ...withHeading(HEADING_KEYS.pipes, 'Pipes', pipes.length, pipeRows),
    ...withHeading(HEADING_KEYS.levels, 'Levels', levels.length, levelRows),
  ];
}
