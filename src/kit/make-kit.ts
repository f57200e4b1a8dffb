import { imageTypeOf } from '../level/level-file.js';
import type { FileSource, LevelModel, ModelMesh, ReadOptions } from '../level/model.js';
import { uniqueNames } from '../level/node-labels.js';
import { isLevelFile, readLevelFile } from '../level/read-level-file.js';
import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../project/input-error.js';
import type { KitFile, KitFilePart, KitPort } from '../project/kit-file.js';
import { baseName } from '../project/paths.js';
import { sizeOfShape } from './barrel.js';
import { classify, type Classified } from './classify.js';
import { mountOf } from './loose-mesh.js';
import { meanColor } from './mean-color.js';
import type { Opening } from './openings.js';
import { partGroupsOf, type PartGroup } from './part-groups.js';

/** Flanges within this ratio of their pipes are of one design. */
const SAME_DESIGN = 0.08;
const SAME_FACE = 0.04;

export const readKitModel = (file: string, source: FileSource, options?: ReadOptions): Promise<LevelModel> =>
  readLevelFile(file, source, { ...options, materials: true, art: true });

function recognise({ shape, openings, isBroken }: PartGroup): Classified {
  if (isBroken) return { role: 'unused', ports: [], note: 'It is broken: its triangles have no size.' };
  const piped = openings.length > 0 ? classify(shape, openings) : undefined;
  // The hub of a wheel is an opening too, but a very small one for its part.
  const isHub =
    piped &&
    ['cap', 'in-line', 'valve', 'reducer'].includes(piped.role) &&
    piped.ports[0].face < sizeOfShape(shape) / 4;
  if (piped && !isHub) return piped;
  const { role, port } = mountOf(shape);
  if (piped && piped.role !== 'cap' && role === 'unused') return piped;
  const ports = [{ ...port, face: port.diameter, isHollow: false }];
  return { role, ports, note: role === 'unused' ? 'It has no opening for a pipe.' : undefined };
}

/** Sizes a port so that its face meets that of the kit's straight exactly, if they are made to meet. */
function matchedDiameter({ face, diameter }: Opening, straight?: Opening): number {
  if (!straight) return diameter;
  const share = straight.diameter / straight.face;
  const isAlike = Math.abs(face / straight.face - 1) < SAME_FACE || Math.abs(diameter / face / share - 1) < SAME_DESIGN;
  return isAlike ? face * share : diameter;
}

function toPort(opening: Opening, diameter: number): KitPort {
  const rounded = (vector: Vec3, digits: number): Vec3 =>
    vector.map((value) => Number(value.toFixed(digits)) + 0) as Vec3;
  const digits = Math.max(0, 5 - Math.floor(Math.log10(diameter)));
  const { at, facing, up, symmetry } = opening;
  const port = { at: rounded(at, digits), facing: rounded(facing, 5), up: rounded(up, 5) };
  return { ...port, diameter: Number(diameter.toPrecision(5)), ...(symmetry && { symmetry }) };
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
  const found: (Classified & { name: string; file: string; meshes: ModelMesh[]; lods: ModelMesh[][] })[] = [];
  for (const file of models) {
    const stem = baseName(file).replace(/\.\w+$/, '');
    try {
      const groups = partGroupsOf(await readKitModel(file, source, options));
      found.push(
        ...groups.map((group) => ({ ...group, ...recognise(group), file, ...(groups.length === 1 && { name: stem }) })),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push({ name: stem, role: 'unused', note: error.message, file, meshes: [], lods: [], ports: [] });
    }
  }
  const straight = found.find(({ role }) => role === 'straight');
  const names = uniqueNames(found.map(({ name }) => name.slice(0, 190)));
  const namesOf = (meshes: ModelMesh[]): string[] => meshes.map(({ name }) => name);
  const parts = found.map(({ role, note, file, meshes, lods, ports }, index): KitFilePart => {
    const keepsSize = ['straight', 'handwheel', 'grille', 'unused'].includes(role);
    return {
      name: names[index],
      role,
      ...(note && { note }),
      file,
      meshes: namesOf(meshes),
      ...(lods.length > 0 && { lods: lods.map(namesOf) }),
      ports: ports.map((port) => toPort(port, matchedDiameter(port, keepsSize ? undefined : straight?.ports[0]))),
    };
  });
  return { version: 1, ...(straight && { color: await meanColor(straight.meshes) }), parts };
}
