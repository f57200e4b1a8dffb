import { imageTypeOf } from '../level/level-file.js';
import type { FileSource, LevelModel, ModelMesh, ReadOptions } from '../level/model.js';
import { uniqueNames } from '../level/node-labels.js';
import { isLevelFile, readLevelFile } from '../level/read-level-file.js';

import { InputError } from '../project/input-error.js';
import { isLooseRole, type KitFile, type KitFilePart } from '../project/kit-file.js';
import { baseName } from '../project/paths.js';
import { sizeOfShape } from './barrel.js';
import { classify, type Classified } from './classify.js';
import { joinShapes } from './kit-mesh.js';
import { flatMountOf, guessLooseRole, holeOf, ringMountOf } from './loose-mesh.js';
import { meanColor } from './mean-color.js';
import { findParts } from './find-parts.js';
import type { Opening } from './openings.js';
import type { PartGroup } from './part-group.js';
import { matchedTo, toPort } from './ports.js';

type Found = Classified & Pick<PartGroup, 'name' | 'meshes' | 'lods' | 'shape'> & { file: string };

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
  const ports = [{ ...port, face: port.diameter, isHollow: false }];
  return { role, ports, note: role === 'unused' ? 'It has no opening for a pipe.' : undefined };
}

/** A ring with a foot is a support if the kit's straight passes through it. It keeps the kit's scale. */
function asSupport({ role, ports, shape }: Found, { diameter, face }: Opening): Classified | undefined {
  const hole = role === 'support' ? ports[0] : role === 'unused' && ports.length === 1 ? holeOf(shape) : undefined;
  if (!hole || hole.diameter < 0.9 * diameter || hole.diameter > 1.4 * face) return undefined;
  const port = role === 'support' ? ports[0] : { ...ringMountOf(shape, [hole]), face, isHollow: true };
  return { role: 'support', ports: [{ ...port, diameter }], note: undefined };
}

/** Tells tiling textures apart by the words that texture libraries put in their names. */
function materialAmong(files: string[], size: number): KitFile['material'] {
  const pictures = files.filter(imageTypeOf);
  const named = (words: string): string | undefined =>
    pictures.find((file) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`, 'i').test(baseName(file)));
  const color =
    named('diff|diffuse|albedo|base_?colou?r|colou?r|col') ?? (pictures.length === 1 ? pictures[0] : undefined);
  if (!color) throw new InputError('A kit needs glTF, GLB, FBX or OBJ files, or a texture with "color" in its name.');
  return { size, color, normal: named('nor_gl|normal_?gl') ?? named('normal(?!_dx)|nrm'), orm: named('orm|arm') };
}

export interface MakeKitOptions extends Pick<ReadOptions, 'draco'> {
  /** For a kit of textures alone: the metres that one repeat covers. Default 1. */
  size?: number;
}

/** Finds the parts in some model files. Whatever cannot be used stays in the kit as `unused`, with the reason. */
export async function makeKit(files: string[], source: FileSource, options: MakeKitOptions = {}): Promise<KitFile> {
  const models = [...new Set(files)].filter(isLevelFile);
  if (models.length === 0) return { version: 1, material: materialAmong(files, options.size ?? 1), parts: [] };
  const found: Found[] = [];
  for (const file of models) {
    const stem = baseName(file).replace(/\.\w+$/, '');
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
  return { version: 1, ...(straight && { color: await meanColor(straight.meshes) }), parts };
}
