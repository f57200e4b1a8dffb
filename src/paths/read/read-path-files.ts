import type { FileSource, ReadOptions } from '../../level/model.js';
import { counted } from '../../project/counted.js';
import { checkFileSize, textOf } from '../../project/file-text.js';
import { InputError } from '../../project/input-error.js';
import { extensionOf } from '../../project/paths.js';
import { PATH_LIMITS, type ImportOptions, type PathData } from '../path-data.js';
import { noteOn } from '../row-errors.js';
import { formatOf, PATH_EXTENSIONS } from '../detect-format.js';
import type { EdgeGraph } from './edge-graph.js';
import { noteUnread } from './header.js';
import { JsonFile } from './json-file.js';
import { noteHeightColumns } from './line-heights.js';
import { csvRows } from './read-csv.js';
import { isGeoJson, readGeoJson } from './read-geojson.js';
import { readGltfEdges } from './read-gltf-edges.js';
import { readJson } from './read-json.js';
import { readObjEdges } from './read-obj-edges.js';
import { readRows } from './read-rows.js';
import type { Row } from './row.js';
import { statedLength } from './stated-axes.js';

export type ReadPathOptions = Pick<ImportOptions, 'decimal'> & Pick<ReadOptions, 'draco'>;

async function bytesOf(file: string, source: FileSource): Promise<Uint8Array> {
  const bytes = await source(file);
  if (!bytes) throw new InputError(`${file}: there is no such file`);
  if (bytes.length === 0) throw new InputError(`${file}: the file is empty`);
  checkFileSize(file, bytes.length, PATH_LIMITS.bytes);
  return bytes;
}

async function readMesh(file: string, bytes: Uint8Array, source: FileSource, options: ReadOptions): Promise<PathData> {
  const isObj = extensionOf(file) === 'obj';
  const read = async (of: 'lines' | 'faces'): Promise<EdgeGraph> =>
    isObj ? readObjEdges(bytes, file, of) : readGltfEdges(file, source, of, options);
  const lineGraph = await read('lines');
  const graph = lineGraph.isEmpty ? await read('faces') : lineGraph;
  return {
    file,
    lines: graph.chains().map(({ owner, points }) => ({ place: () => file, name: owner || undefined, points })),
    notes: lineGraph.isEmpty ? [`${file}: it has no lines, so the edges of its faces are used.`] : [],
    ...(!isObj && { units: statedLength('m', 'glTF'), up: 'y' }),
  };
}

/** Adds notes on where the heights came from, and on what was not used. */
function withNotes(data: PathData, rows: Row[]): PathData {
  const { file, lines } = data;
  const flat = lines.filter(({ isFlat }) => isFlat).map(({ place }) => place);
  const notes = [
    ...data.notes,
    ...noteHeightColumns(file, lines),
    ...noteOn(flat.length < lines.length ? flat : [], (count) => `Put ${counted(count, 'line')} with no heights at 0`),
    ...noteUnread(file, rows),
  ];
  return { ...data, notes };
}

const readTable = (file: string, rows: Row[]): PathData => withNotes(readRows(file, rows), rows);

/** Each file is a network of its own, except that tables of nodes, links and their corners make one between them. */
function readTables(tables: Map<string, Row[]>): PathData[] {
  const isPartial = (rows: Row[]): boolean => rows.every(({ columns }) => !columns.x && !columns.x1) && rows.length > 0;
  if (![...tables.values()].some(isPartial)) return [...tables].map(([file, rows]) => readTable(file, rows));
  const links = new Set(
    [...tables.values()]
      .filter(isPartial)
      .flat()
      .map((row) => row.text('pipe') ?? row.text('id')),
  );
  const hasOwnPipes = ([first]: Row[]): boolean =>
    Boolean(
      first?.columns.pipe &&
      first.columns.x &&
      !first.columns.node &&
      !(first.has('pipe') && links.has(first.text('pipe'))),
    );
  const linked = [...tables].filter(([, rows]) => !hasOwnPipes(rows));
  const network = readTable(
    linked.map(([file]) => file).join(' and '),
    linked.flatMap(([, rows]) => rows),
  );
  const names = new Set(linked.map(([file]) => file));
  return [network, ...readTables(new Map([...tables].filter(([file]) => !names.has(file))))];
}

/** Reads files of path data, as they are. Throws an InputError if any is unusable or has no lines. */
export async function readPathFiles(
  files: readonly string[],
  source: FileSource,
  { decimal, draco }: ReadPathOptions,
): Promise<PathData[]> {
  const all: PathData[] = [];
  const tables = new Map<string, Row[]>();
  for (const file of new Set(files)) {
    const format = formatOf(file);
    if (!format) throw new InputError(`${file}: a file of path data must end in .${PATH_EXTENSIONS.join(', .')}`);
    const bytes = await bytesOf(file, source);
    if (format === 'mesh') all.push(await readMesh(file, bytes, source, { draco }));
    else if (format === 'table') tables.set(file, csvRows(textOf(bytes), file, decimal));
    else {
      const json = new JsonFile(textOf(bytes), file, decimal);
      all.push(withNotes(isGeoJson(json.root) ? await readGeoJson(json) : readJson(json), json.rows));
    }
  }
  all.push(...readTables(tables));
  const empty = all.find(({ lines }) => lines.length === 0);
  if (empty) throw new InputError(`${empty.file}: there are no lines in this file`);
  return all;
}
