import type { FileSource, LevelModel, ReadOptions } from '../level/model.js';
import { frame, invert, multiply, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { length, negate, normalize, reject, uprightTo } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { InputError } from '../project/input-error.js';
import {
  parseKitFile,
  pathFromKit,
  pathsInKit,
  withKitPaths,
  type KitFilePart,
  type KitPort,
} from '../project/kit-file.js';
import { baseName } from '../project/paths.js';
import { hasTextures, joinMeshes, joinShapes, transformMesh, type KitMaterial, type KitMesh } from './kit-mesh.js';
import type { Kit, KitPart } from './kit.js';
import { KitMaterials } from './load-materials.js';
import { readKitModel, stemOf } from './kit-models.js';
import { measurePart } from './measure-part.js';
import { shadeMesh } from './shade-mesh.js';
import { VERSION_COUNT, withSimplerVersions } from './simplify.js';
import { findMesh } from './split-mesh.js';

const NO_MESH: KitMesh = joinMeshes([]);

function squared({ facing, up, ...port }: KitPort): KitPort {
  const unit = normalize(facing);
  return { ...port, facing: unit, up: length(reject(up, unit)) > 1e-3 ? normalize(reject(up, unit)) : uprightTo(unit) };
}

/** Turns the entries of a kit file into parts, reading each model once. */
class PartLoader {
  readonly models = new Map<string, LevelModel>();

  constructor(
    private readonly source: FileSource,
    private readonly materials: KitMaterials,
    private readonly options?: ReadOptions,
  ) {}

  async read(file: string): Promise<LevelModel> {
    if (!this.models.has(file)) this.models.set(file, await readKitModel(file, this.source, this.options));
    return this.models.get(file)!;
  }

  async load({ name, role, file, meshes, lods = [], ports: given }: KitFilePart): Promise<KitPart | string> {
    const model = await this.read(file);
    const absent = [meshes, ...lods].flat().find((mesh) => !findMesh(model, mesh));
    if (absent !== undefined) return `${baseName(file)} has no mesh ${quote(absent)}`;
    const { at, facing, up, diameter } = squared(given[0]);
    const toPart = invert(frame(at, negate(facing), up, [diameter, diameter, diameter]));
    const ports = given.map(squared).map((port) => ({
      ...port,
      at: transformPoint(toPart, port.at),
      facing: normalize(transformDirection(toPart, port.facing)),
      up: normalize(transformDirection(toPart, port.up)),
      diameter: port.diameter / diameter,
      height: port.height && port.height / diameter,
    }));
    const versions = await Promise.all(
      [meshes, ...lods.slice(0, VERSION_COUNT - 1)].map((names) => this.byMaterial(model, names, toPart)),
    );
    const materials = [...new Set(versions.flatMap((version) => [...version.keys()]))];
    const tiers = versions.map((version) => materials.map((material) => version.get(material) ?? NO_MESH));
    const measures = meshes.length > 0 && measurePart(joinShapes(tiers[0]), role, ports);
    if (!measures) return `its ports do not lie as those of a ${role} do`;
    const part = { name, role, ports, materials, tiers, ...measures };
    return { ...part, tiers: await withSimplerVersions(part) };
  }

  private async byMaterial(model: LevelModel, names: string[], toPart: Matrix): Promise<Map<KitMaterial, KitMesh>> {
    const found = new Map<KitMaterial, KitMesh>();
    for (const { geometry, matrix } of names.map((name) => findMesh(model, name)!)) {
      for (const surface of geometry.surfaces ?? [{ start: 0, count: geometry.indices.length }]) {
        const material = await this.materials.ofSurface(surface);
        const mesh = transformMesh(shadeMesh(geometry, surface, hasTextures(material)), multiply(toPart, matrix));
        found.set(material, joinMeshes([found.get(material) ?? NO_MESH, mesh]));
      }
    }
    return found;
  }
}

/** Reads a kit file and what it names. Throws an InputError if a file is missing or unusable. */
export async function loadKit(path: string, source: FileSource, options?: ReadOptions): Promise<Kit> {
  const bytes = await source(path);
  if (!bytes) throw new InputError(`${path}: there is no such file`);
  const file = withKitPaths(parseKitFile(bytes, path), (named) => pathFromKit(path, named));
  const { color, material, textures, parts: entries } = file;
  const materials = new KitMaterials(source, textures);
  const loader = new PartLoader(source, materials, options);
  const [parts, warnings]: [KitPart[], string[]] = [[], []];
  for (const entry of entries.filter(({ role }) => role !== 'unused')) {
    const part = await loader.load(entry);
    if (typeof part === 'string') warnings.push(`${path}: ${quote(entry.name)} is left out, as ${part}`);
    else parts.push(part);
  }
  // The files of unused parts travel with the kit if they can be read, so that those parts can be given a role later.
  for (const { file } of entries) await loader.read(file).catch(() => undefined);
  const sideFiles = pathsInKit({ ...file, parts: [] });
  for (const [file, model] of loader.models) {
    sideFiles.push(file, ...model.sideFiles);
    warnings.push(...model.warnings);
  }
  const tiling = material && {
    size: material.size,
    material: await materials.ofTextures(stemOf(material.color), material),
  };
  return { color, parts, tiling, sideFiles: [...new Set(sideFiles)], warnings };
}
