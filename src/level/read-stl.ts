import { IDENTITY } from '../math/matrix.js';
import { asciiCompatible } from '../project/file-text.js';
import type { LevelFile } from './level-file.js';
import type { Geometry } from './level.js';
import { checkLimit } from './limits.js';
import type { ParsedModel } from './model.js';
import { toSinglePrecision } from './single-precision.js';
import { labelledNode, UNNAMED } from './node-labels.js';
import { NumberList } from './number-list.js';
import { TextScanner } from './text-scanner.js';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const NORMAL_BYTES = 12;

function triangleSoup(positions: Float32Array): Geometry {
  const indices = new Uint32Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) indices[i] = i;
  return { positions, indices };
}

function readBinary(file: LevelFile): ParsedModel {
  const { bytes } = file;
  if (bytes.length < HEADER_BYTES) throw file.error('this is not an STL file, or it is cut short');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(COUNT_OFFSET, true);
  const held = Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES);
  if (held < count) {
    throw file.error(
      `this is not an STL file, or it is cut short: it should hold ${count} triangles, but has room for ${held}`,
    );
  }
  checkLimit(file.name, 'triangles', count);
  const positions = new Float32Array(count * 9);
  for (let facet = 0; facet < count; facet++) {
    const start = HEADER_BYTES + facet * FACET_BYTES + NORMAL_BYTES;
    for (let i = 0; i < 9; i++) positions[facet * 9 + i] = view.getFloat32(start + i * 4, true);
  }
  return { nodes: [labelledNode(UNNAMED)], meshes: [{ node: 0, geometry: triangleSoup(positions), matrix: IDENTITY }] };
}

/** Reads up to and including `endsolid`. */
function readFacets(scanner: TextScanner): Float64Array {
  const positions = new NumberList(Float64Array);
  let corners = 0;
  while (scanner.seekWord()) {
    if (scanner.takeWord('vertex')) {
      positions.pushThree(scanner.number(), scanner.number(), scanner.number());
      corners++;
    } else if (scanner.takeWord('endloop')) {
      if (corners !== 3) throw scanner.error(`a facet needs three vertices, not ${corners}`);
      corners = 0;
    } else if (scanner.takeWord('endsolid')) {
      if (corners !== 0) throw scanner.error('expected "endloop"');
      scanner.skipLine();
      return positions.view();
    } else scanner.skipWord();
  }
  throw scanner.unexpected('"endsolid"');
}

function readText(file: LevelFile, scanner: TextScanner): ParsedModel {
  const model: ParsedModel = { nodes: [], meshes: [] };
  do {
    const node = model.nodes.push(labelledNode(scanner.restOfLine() || UNNAMED)) - 1;
    checkLimit(file.name, 'meshes', model.nodes.length);
    const { positions, matrix } = toSinglePrecision(readFacets(scanner));
    model.meshes.push({ node, geometry: triangleSoup(positions), matrix });
    if (!scanner.seekWord()) return model;
  } while (scanner.takeWord('solid'));
  throw scanner.unexpected('"solid" or the end of the file');
}

/** Reads binary or text STL, with a mesh for each solid. */
export function readStl(file: LevelFile): ParsedModel {
  const bytes = asciiCompatible(file.bytes);
  const scanner = new TextScanner(bytes, file.name);
  // Binary files may begin with "solid" too, but the top byte of any count within the limit is 0 or 1, which text never has.
  const isText = scanner.seekWord() && scanner.takeWord('solid') && !(bytes[HEADER_BYTES - 1] <= 1);
  return isText ? readText(file, scanner) : readBinary(file);
}
