import type { LevelEntry } from '../../../project/level-entry.js';
import { levelName } from '../../actions/names.js';
import type { MeshNames } from '../../actions/selection-edits.js';
import { ownerKey } from '../../actions/selection.js';
import type { Selected } from '../../state.js';

/** One line of the outliner. It holds only what stays the same while things are dragged. */
export interface OutlinerRow {
  key: string;
  label: string;
  depth: number;
  kind: 'heading' | 'level' | 'box' | 'mesh' | 'pipe';
  /** What a click selects; a heading has none. */
  item?: Selected;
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
  /** The keys of rows that the user has expanded or collapsed. Headings start expanded, and levels collapsed. */
  toggled: ReadonlySet<string>;
  search: string;
}

export const HEADING_KEYS = { pipes: 'pipes', levels: 'levels' };

const rowOf = (item: Selected, label: string, kind: OutlinerRow['kind']): OutlinerRow => ({
  key: ownerKey(item),
  label,
  depth: kind === 'mesh' ? 2 : 1,
  kind,
  item,
});

/** The rows that show. A search keeps the rows that match, and opens those above them. */
export function outlinerRows({ levels, meshNames, pipes, toggled, search }: OutlinerInput): OutlinerRow[] {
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
  const pipeRows = pipes.filter(matches).map((pipe) => rowOf({ kind: 'pipe', pipe }, pipe, 'pipe'));
  return [
    ...withHeading(HEADING_KEYS.pipes, 'Pipes', pipes.length, pipeRows),
    ...withHeading(HEADING_KEYS.levels, 'Levels', levels.length, levelRows),
  ];
}
