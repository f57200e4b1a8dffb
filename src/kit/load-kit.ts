import { imageTypeOf } from '../level/level-file.js';
import type { LevelImage, LevelMaterial } from '../level/level.js';
import type { FileSource, LevelModel, ReadOptions } from '../level/model.js';
import { frame, invert, multiply, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { length, negate, normalize, reject, uprightTo } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { InputError } from '../project/input-error.js';
import {
  parseKitFile,
  pathFromKit,
  withKitPaths,
  type KitFile,
  type KitFilePart,
  type KitPort,
} from '../project/kit-file.js';
import { baseName } from '../project/paths.js';
import {
  compact,
  joinMeshes,
  joinShapes,
  PLAIN_PBR,
  transformMesh,
  type KitMaterial,
  type KitMesh,
} from './kit-mesh.js';
import type { Kit, KitPart } from './kit.js';
import { readKitModel } from './make-kit.js';
import { measurePart } from './measure-part.js';
import { shadeMesh } from './shade-mesh.js';
import { findMesh } from './split-mesh.js';

/** For the medium and low tiers: the share of triangles to aim at, and the most error in diameters. */
const SIMPLER = [
  [0.4, 0.015],
  [0.1, 0.05],
];
const NO_MESH: KitMesh = joinMeshes([]);
const PLAIN: LevelMaterial = { color: [0.5, 0.5, 0.5, 1], alphaMode: 'opaque' };

function squared({ facing, up, ...port }: KitPort): KitPort {
  const unit = normalize(facing);
  return { ...port, facing: unit, up: length(reject(up, unit)) > 1e-3 ? normalize(reject(up, unit)) : uprightTo(unit) };
}

async function simplify(mesh: KitMesh, share: number, error: number): Promise<KitMesh> {
  const { MeshoptSimplifier } = await import('meshoptimizer');
  await MeshoptSimplifier.ready;
  const target = 3 * Math.floor((share * mesh.indices.length) / 3);
  const [indices] = MeshoptSimplifier.simplify(mesh.indices, mesh.positions, 3, target, error, ['ErrorAbsolute']);
  return indices.length > 0 ? compact(mesh, indices) : mesh;
}

/** Turns the entries of a kit file into parts, reading each model once. */
class PartLoader {
  readonly models = new Map<string, LevelModel>();
  private readonly materials = new Map<LevelMaterial, KitMaterial>();
  private readonly alike = new Map<string, KitMaterial>();

  constructor(
    private readonly source: FileSource,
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
    const versions = [meshes, ...lods.slice(0, SIMPLER.length)].map((names) => this.byMaterial(model, names, toPart));
    const materials = [...new Set(versions.flatMap((version) => [...version.keys()]))];
    const tiers = versions.map((version) => materials.map((material) => version.get(material) ?? NO_MESH));
    const measures = meshes.length > 0 && measurePart(joinShapes(tiers[0]), role, ports);
    if (!measures) return `its ports do not lie as those of a ${role} do`;
    for (const [share, error] of SIMPLER.slice(tiers.length - 1))
      tiers.push(await Promise.all(tiers[versions.length - 1].map((mesh) => simplify(mesh, share, error))));
    return { name, role, ports, materials, tiers, ...measures };
  }

  private byMaterial(model: LevelModel, names: string[], toPart: Matrix): Map<KitMaterial, KitMesh> {
    const found = new Map<KitMaterial, KitMesh>();
    for (const { geometry, matrix } of names.map((name) => findMesh(model, name)!)) {
      for (const surface of geometry.surfaces ?? [{ start: 0, count: geometry.indices.length }]) {
        const mesh = transformMesh(shadeMesh(geometry, surface), multiply(toPart, matrix));
        const material = this.shared(surface.material ?? PLAIN, surface.materialName);
        found.set(material, joinMeshes([found.get(material) ?? NO_MESH, mesh]));
      }
    }
    return found;
  }

  /** A kit with a file for each part repeats its materials in every file. */
  private shared(material: LevelMaterial, name = ''): KitMaterial {
    if (!this.materials.has(material)) {
      const hash = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
      const key = JSON.stringify(material, (_, value: unknown) => (value instanceof Uint8Array ? hash(value) : value));
      if (!this.alike.has(key)) this.alike.set(key, { ...material, name: name.replace(/\.\d+$/, '') || 'kit' });
      this.materials.set(material, this.alike.get(key)!);
    }
    return this.materials.get(material)!;
  }
}

async function loadTiling(
  { size, ...paths }: NonNullable<KitFile['material']>,
  source: FileSource,
): Promise<Kit['tiling']> {
  async function read(path?: string): Promise<LevelImage | undefined> {
    if (path === undefined) return undefined;
    const mimeType = imageTypeOf(path);
    if (mimeType !== 'image/png' && mimeType !== 'image/jpeg')
      throw new InputError(`${path}: a texture must be a PNG or JPEG`);
    const bytes = await source(path);
    if (!bytes) throw new InputError(`${path}: there is no such file`);
    return { bytes, mimeType };
  }
  const [image, normal, orm] = await Promise.all([paths.color, paths.normal, paths.orm].map(read));
  const factors = { ...PLAIN_PBR, ...(orm && { metallic: 1, roughness: 1 }) };
  const pbr = { ...factors, normal, metallicRoughness: orm, occlusion: orm };
  const name = baseName(paths.color).replace(/\.\w+$/, '');
  return { size, material: { name, color: [1, 1, 1, 1], alphaMode: 'opaque', image, pbr } };
}

/** Reads a kit file and what it names. Throws an InputError if a file is missing or unusable. */
export async function loadKit(path: string, source: FileSource, options?: ReadOptions): Promise<Kit> {
  const bytes = await source(path);
  if (!bytes) throw new InputError(`${path}: there is no such file`);
  const {
    color,
    material,
    parts: entries,
  } = withKitPaths(parseKitFile(bytes, path), (file) => pathFromKit(path, file));
  const loader = new PartLoader(source, options);
  const [parts, warnings]: [KitPart[], string[]] = [[], []];
  for (const entry of entries.filter(({ role }) => role !== 'unused')) {
    const part = await loader.load(entry);
    if (typeof part === 'string') warnings.push(`${path}: ${quote(entry.name)} is left out, as ${part}`);
    else parts.push(part);
  }
  // The files of unused parts travel with the kit if they can be read, so that those parts can be given a role later.
  for (const { file } of entries) await loader.read(file).catch(() => undefined);
  const sideFiles = [material?.color, material?.normal, material?.orm].filter((file) => file !== undefined);
  for (const [file, model] of loader.models) {
    sideFiles.push(file, ...model.sideFiles);
    warnings.push(...model.warnings);
  }
  const tiling = material && (await loadTiling(material, source));
  return { color, parts, tiling, sideFiles: [...new Set(sideFiles)], warnings };
}
