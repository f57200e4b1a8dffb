import {
  interpretFBX,
  type FBXModelData,
  type FBXSceneData,
} from '@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js';
import { computeFBXGeometricMatrix, computeFBXLocalMatrix } from '@babylonjs/loaders/FBX/interpreter/transform.js';
import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import type { FBXDocument, FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { IDENTITY, multiply, placement, type Matrix } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import { textOf } from '../../project/file-text.js';
import type { LevelFile } from '../level-file.js';
import { checkLimit } from '../limits.js';
import type { ParsedModel, ReadOptions } from '../model.js';
import { labelledNode, UNNAMED } from '../node-labels.js';
import { FbxGeometries } from './fbx-geometry.js';

const BINARY_MAGIC = 'Kaydara FBX Binary';
const HEAD_BYTES = 4096;
const CENTIMETRE = 0.01;

/** FBX inherit types. The parent's scale applies on the child's axes (0), as a matrix (1), or not at all (2). */
const INHERIT_ALONG_OWN_AXES = 0;
const INHERIT_AS_MATRIX = 1;

function parseText(file: LevelFile, fileText: string): FBXDocument {
  // Babylon's parser takes the backslashes of Windows paths for escapes.
  const text = fileText.replaceAll('\\', '/');
  // It also loops for ever on a stray closing brace, and accepts a file that ends early.
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"?|;[^\n]*|[{}]/g)) {
    if (token === '{') depth++;
    if (token === '}' && --depth < 0) throw file.error('the file is damaged: a } closes nothing');
  }
  if (depth > 0) throw file.error('the file is cut short');
  return parseAsciiFBX(text);
}

function parse(file: LevelFile): FBXDocument {
  const head = textOf(file.bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith(BINARY_MAGIC)) return parseBinaryFBX(new Uint8Array(file.bytes).buffer);
  if (/; FBX|FBXHeaderExtension/.test(head)) return parseText(file, textOf(file.bytes));
  throw file.error('this is not an FBX file');
}

/** Babylon would spend most of its time expanding layers that are not needed. */
function dropUnusedLayers(document: FBXDocument, { materials, art }: ReadOptions): FBXDocument {
  const unused = new RegExp(`^LayerElement(?!Material${materials ? '|UV' : ''}${art ? '|Normal' : ''})`);
  for (const object of document.nodes.find(({ name }) => name === 'Objects')?.children ?? []) {
    object.children = object.children.filter(({ name }) => !unused.test(name));
  }
  return document;
}

/** Babylon's interpreter drops the properties that hide a model, so they are read from the document. */
function hiddenModelIds({ nodes }: FBXDocument): Set<unknown> {
  const hides = ({ properties }: FBXNode): boolean =>
    ['Visibility', 'Show'].includes(properties[0]?.value as string) && Number(properties.at(-1)?.value) === 0;
  const objects = nodes.find(({ name }) => name === 'Objects')?.children ?? [];
  const hidden = objects.filter(
    ({ name, children }) => name === 'Model' && children.some((list) => list.children.some(hides)),
  );
  return new Set(hidden.map(({ properties }) => properties[0]?.value));
}

/** An FBX file states its unit and axes. */
function toMetresYUp(scene: FBXSceneData): Matrix {
  const unit = (scene.unitScaleFactor > 0 ? scene.unitScaleFactor : 1) * CENTIMETRE;
  const axes = [scene.coordAxis, scene.upAxis, scene.frontAxis];
  if (![0, 1, 2].every((axis) => axes.includes(axis))) return scaling([unit, unit, unit]);
  const matrix = scaling([0, 0, 0]);
  [scene.coordAxisSign, scene.upAxisSign, scene.frontAxisSign].forEach((sign, row) => {
    matrix[axes[row] * 4 + row] = sign < 0 ? -unit : unit;
  });
  return matrix;
}

const scaling = (scale: Vec3): Matrix => placement([0, 0, 0], [0, 0, 0], scale);
const times = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
const reciprocal = (a: Vec3): Vec3 => a.map((value) => (value === 0 ? 1 : 1 / value)) as Vec3;

interface NodeTransform {
  node?: number;
  matrix: Matrix;
  ownScale: Vec3;
  totalScale: Vec3;
}

function placeChild(model: FBXModelData, parent: NodeTransform): NodeTransform {
  const local = Array.from(computeFBXLocalMatrix(model).m);
  const matrix = multiply(parent.matrix, local);
  const takesAll = model.inheritType === INHERIT_AS_MATRIX || model.inheritType === INHERIT_ALONG_OWN_AXES;
  const inherited = takesAll ? parent.totalScale : times(parent.totalScale, reciprocal(parent.ownScale));
  if (model.inheritType !== INHERIT_AS_MATRIX) {
    const unscaledParent = multiply(parent.matrix, scaling(reciprocal(parent.totalScale)));
    matrix.splice(0, 12, ...multiply(multiply(unscaledParent, local), scaling(inherited)).slice(0, 12));
  }
  return { matrix, ownScale: model.scale, totalScale: times(inherited, model.scale) };
}

/** Reads a binary or text FBX file with Babylon's parser, in metres with Y up, with a mesh for each model. */
export async function readFbx(file: LevelFile, options: ReadOptions): Promise<ParsedModel> {
  const document = dropUnusedLayers(parse(file), options);
  const [scene, hidden] = [interpretFBX(document), hiddenModelIds(document)];
  checkLimit(
    file.name,
    'triangles',
    scene.geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0),
  );
  const geometries = new FbxGeometries(file, options);
  const toWorld = toMetresYUp(scene);
  const result: ParsedModel = { nodes: [], meshes: [] };

  async function visit(model: FBXModelData, parent: NodeTransform, isCoarse = false): Promise<void> {
    const labelled = labelledNode(model.name || UNNAMED, parent.node, model.customProperties);
    if (isCoarse) labelled.unseen = 'lod';
    else if (hidden.has(model.id) || model.displayLayer?.show === false) labelled.unseen = 'hidden';
    const node = result.nodes.push(labelled) - 1;
    const placed = { ...placeChild(model, parent), node };
    if (options.art) result.nodes[node].matrix = multiply(toWorld, placed.matrix);
    if (model.subType === 'Null') labelled.socket = multiply(toWorld, placed.matrix);
    if (model.geometry) {
      const { geometry, matrix } = await geometries.read(model.geometry, model.materials);
      const offset = computeFBXGeometricMatrix(
        model.geometricTranslation,
        model.geometricRotation,
        model.geometricScaling,
      );
      result.meshes.push({
        node,
        geometry,
        matrix: [toWorld, placed.matrix, Array.from(offset.m), matrix].reduce(multiply),
      });
    }
    // A level-of-detail group lists its finest level first. Maya hides whichever levels it is not showing just then.
    if (model.lodGroup) hidden.delete(model.children[0]?.id);
    for (const [index, child] of model.children.entries()) await visit(child, placed, model.lodGroup && index > 0);
  }

  for (const model of scene.rootModels)
    await visit(model, { matrix: IDENTITY, ownScale: [1, 1, 1], totalScale: [1, 1, 1] });
  return result;
}
