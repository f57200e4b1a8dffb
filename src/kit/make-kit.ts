import type { LevelImage } from '../level/level.js';
import type { FileSource, LevelModel, ModelMesh, ReadOptions } from '../level/model.js';
import { uniqueNames } from '../level/node-labels.js';
import { isLevelFile, readLevelFile } from '../level/read-level-file.js';

import { InputError } from '../project/input-error.js';
import { isLooseRole, MAX_KIT_PARTS, type KitFile, type KitFilePart } from '../project/kit-file.js';
import { baseName, extensionOf } from '../project/paths.js';
import { sizeOfShape } from './barrel.js';
import { classify, type Classified } from './classify.js';
import { joinShapes } from './kit-mesh.js';
import { readTexture } from './load-materials.js';
import { flatMountOf, guessLooseRole, holeOf, ringMountOf, wheelMountOf } from './loose-mesh.js';
import { meanColor } from './mean-color.js';
import { findParts } from './find-parts.js';
import type { Opening } from './openings.js';
import type { PartGroup } from './part-group.js';
import { matchedTo, toPort } from './ports.js';
import { isTexture, texturesFor, textureSetOf } from './texture-sets.js';

type Found = Classified & Pick<PartGroup, 'name' | 'meshes' | 'lods' | 'shape'> & { file: string };

export const stemOf = (file: string): string => baseName(file).replace(/\.\w+$/, '');

export const readKitModel = (file: string, source: FileSource, options?: ReadOptions): Promise<LevelModel> =>
  readLevelFile(file, source, { ...options, materials: true, art: true });

function recognise({ shape, openings, isBroken, hasNamedPorts }: PartGroup): Classified {
  if (isBroken) return { role: 'unused', ports: [], note: 'It is broken: its triangles have no size.' };
  const piped = openings.length > 0 ? classify(shape, openings) : undefined;
  // The hub of a wheel is an opening too, but a very small one for its part.
  const mayBeHub =
    piped &&
    !hasNamedPorts &&
    ['cap', 'in-line', 'valve', 'reducer'].includes(piped.role) &&
    piped.ports[0].face < sizeOfShape(shape) / 4;
  if (piped && !mayBeHub) return piped;
  const port = flatMountOf(shape);
  const role = guessLooseRole(shape, port);
  if (piped && piped.role !== 'cap' && role === 'unused') return piped;
  const ports = [{ ...(role === 'handwheel' ? wheelMountOf(shape) : port), face: port.diameter, isHollow: false }];
  return { role, ports, note: role === 'unused' ? 'It has no opening for a pipe.' : undefined };
}

/** A ring with a foot is a support if the kit's straight passes through it. It keeps the kit's scale. */
function asSupport({ role, ports, shape }: Found, { diameter, face }: Opening): Classified | undefined {
  const hole = role === 'support' ? ports[0] : role === 'unused' && ports.length === 1 ? holeOf(shape) : undefined;
  if (!hole || hole.diameter < 0.9 * diameter || hole.diameter > 1.4 * face) return undefined;
  const port = role === 'support' ? ports[0] : { ...ringMountOf(shape, [hole]), face, isHollow: true };
  return { role: 'support', ports: [{ ...port, diameter }], note: undefined };
}

/** The formats that carry the most come first. */
const FORMATS = ['glb', 'gltf', 'fbx', 'obj', 'stl'];

/** A download often has each model in several formats, of which one is enough. */
function modelsAmong(files: string[]): string[] {
  const models = [...new Set(files)].filter(isLevelFile);
  const rankOf = (file: string): number => FORMATS.indexOf(extensionOf(file));
  return models.filter(
    (file) => !models.some((other) => rankOf(other) < rankOf(file) && stemOf(other) === stemOf(file)),
  );
}

function tilingAmong(files: string[], size = 1): KitFile['material'] {
  const set = textureSetOf(files.filter(isTexture));
  if (set) return { size, ...set };
  throw new InputError(
    'A kit needs glTF, GLB, FBX or OBJ files, or one PNG or JPEG with "color" in its name and its other maps.',
  );
}

/** Downloads often keep their textures in a folder beside the models, with no link to them. */
function unlinkedTextures(parts: Found[], files: string[]): KitFile['textures'] {
  const surfaces = parts.flatMap(({ meshes }) =>
    meshes.flatMap(({ geometry }) => (geometry.uvs && geometry.surfaces) ?? []),
  );
  if (surfaces.some(({ material }) => material?.image)) return undefined;
  const textures = texturesFor(
    [...new Set(surfaces.map(({ materialName = '' }) => materialName))],
    files.filter(isTexture),
  );
  return Object.keys(textures).length > 0 ? textures : undefined;
}

export interface MakeKitOptions extends Pick<ReadOptions, 'draco'> {
  /** For a kit of textures alone: the metres that one repeat covers. Default 1. */
  size?: number;
}

/** Finds the parts in some model files. Whatever cannot be used stays in the kit as `unused`, with the reason. */
export async function makeKit(files: string[], source: FileSource, options: MakeKitOptions = {}): Promise<KitFile> {
  const models = modelsAmong(files);
  if (models.length === 0) return { version: 1, material: tilingAmong(files, options.size), parts: [] };
  const found: Found[] = [];
  for (const file of models) {
    const stem = stemOf(file);
    try {
      const groups = findParts(await readKitModel(file, source, options));
      found.push(
        ...groups.map((group) => ({ ...group, ...recognise(group), file, ...(groups.length === 1 && { name: stem }) })),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push({
        name: stem,
        role: 'unused',
        note: error.message,
        file,
        meshes: [],
        lods: [],
        ports: [],
        shape: joinShapes([]),
      });
    }
  }
  if (found.length > MAX_KIT_PARTS)
    throw new InputError(`These files hold ${found.length} parts, and a kit may have ${MAX_KIT_PARTS}.`);
  const straight = found.find(({ role }) => role === 'straight');
  if (straight) for (const part of found) Object.assign(part, asSupport(part, straight.ports[0]));
  const names = uniqueNames(found.map(({ name }) => name.slice(0, 190)));
  const namesOf = (meshes: ModelMesh[]): string[] => meshes.map(({ name }) => name);
  const parts = found.map(({ role, note, file, meshes, lods, ports }, index): KitFilePart => {
    const keepsSize = role === 'straight' || role === 'unused' || isLooseRole(role);
    return {
      name: names[index],
      role,
      ...(note && { note }),
      file,
      meshes: namesOf(meshes),
      ...(lods.length > 0 && { lods: lods.map(namesOf) }),
      ports: ports.map((port) => toPort(matchedTo(port, keepsSize ? undefined : straight?.ports[0]))),
    };
  });
  const textures = unlinkedTextures(found, files);
  const imageOf = async (name = ''): Promise<LevelImage | undefined> =>
    textures && Object.hasOwn(textures, name) ? readTexture(textures[name].color, source) : undefined;
  const isColored =
    straight &&
    (textures || straight.meshes.some(({ geometry }) => geometry.surfaces?.some(({ material }) => material)));
  return {
    version: 1,
    ...(isColored && { color: await meanColor(straight.meshes, imageOf) }),
    ...(textures && { textures }),
    parts,
  };
}
