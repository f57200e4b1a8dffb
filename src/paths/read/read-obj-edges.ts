import { TextScanner } from '../../level/text-scanner.js';
import type { Vec3 } from '../../math/vec3.js';
import { checkCount } from '../path-data.js';
import { EdgeGraph, type Vertex } from './edge-graph.js';

const SLASH = 0x2f;

/** The vertices that an `l` or `f` statement lists. Indices count from 1, or back from the latest if negative. */
function readVertices(scanner: TextScanner, positions: Vec3[], graph: EdgeGraph): Vertex[] {
  const vertices: Vertex[] = [];
  while (scanner.seekInLine()) {
    const index = scanner.integer();
    if (scanner.takeByte(SLASH)) scanner.skipWord();
    if (index === 0 || !scanner.isAtEndOfWord()) throw scanner.unexpected('a vertex number, counted from 1');
    const point = positions.at(index > 0 ? index - 1 : index);
    if (!point) throw scanner.error(`this uses vertex ${index}, but only ${positions.length} come before it`);
    vertices.push(graph.vertexAt(point));
  }
  if (vertices.length < 2) throw scanner.error('expected at least two vertices');
  return vertices;
}

/** The lines of an OBJ file, or the sides of its faces. */
export function readObjEdges(bytes: Uint8Array, file: string, of: 'lines' | 'faces'): EdgeGraph {
  const [scanner, graph] = [new TextScanner(bytes, file), new EdgeGraph(file)];
  const positions: Vec3[] = [];
  let owner = '';
  for (; scanner.seekWord(); scanner.skipLine()) {
    if (scanner.takeWord('v'))
      checkCount(file, 'points', positions.push([scanner.number(), scanner.number(), scanner.number()]));
    else if (scanner.takeWord('o') || scanner.takeWord('g')) owner = scanner.restOfLine();
    else if (scanner.takeWord(of === 'lines' ? 'l' : 'f')) {
      const vertices = readVertices(scanner, positions, graph);
      if (of === 'faces') vertices.push(vertices[0]);
      for (let i = 1; i < vertices.length; i++) graph.add(vertices[i - 1], vertices[i], owner);
    }
  }
  return graph;
}
