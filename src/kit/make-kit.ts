import type { LevelImage } from '../level/level.js';
import type { FileSource, ModelMesh, ReadOptions } from '../level/model.js';
import { uniqueNames } from '../level/node-labels.js';
import { InputError } from '../project/input-error.js';
import { isLooseRole, MAX_KIT_PARTS, type KitFile, type KitFilePart } from '../project/kit-file.js';
import type { Classified } from './classify.js';
import { findParts } from './find-parts.js';
import { joinShapes } from './kit-mesh.js';
import { modelsAmong, readKitModel, stemOf } from './kit-models.js';
import { readTexture } from './load-materials.js';
import { meanColor } from './mean-color.js';
import type { PartGroup } from './part-group.js';
import { matchedTo, toPort } from './ports.js';
import { asSupport, recognise } from './recognise.js';
import { isTexture, texturesFor, textureSetOf } from './texture-sets.js';

type Found = Classified & Pick<PartGroup, 'name' | 'meshes' | 'lods' | 'shape'> & { file: string };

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

/** A file that cannot be read is one unused part. The only part of a file takes the file's name. */
async function partsIn(file: string, source: FileSource, options: ReadOptions): Promise<Found[]> {
  const name = stemOf(file);
  try {
    const groups = findParts(await readKitModel(file, source, options));
    return groups.map((group) => ({ ...group, ...recognise(group), file, ...(groups.length === 1 && { name }) }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [
      { name, role: 'unused', note: error.message, file, meshes: [], lods: [], ports: [], shape: joinShapes([]) },
    ];
  }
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
  for (const file of models) found.push(...(await partsIn(file, source, options)));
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
