import { clamp } from '../../math/scalar.js';
import type { LevelFile } from '../level-file.js';
import { PLAIN_PBR, type LevelImage, type LevelMaterial, type PbrMaps } from '../level.js';
import { extensionOf, folderOf, staysInFolder } from '../../project/paths.js';
import { TextScanner } from '../text-scanner.js';

/** Options such as `-s 1 1 1` or `-clamp on`, which come before a map's file name. */
const MAP_OPTIONS = /^(?:-[a-z]+(?:\s+(?:on|off|[-+\d.]+)(?=\s))+\s+)+/i;

const PBR_MAPS = [
  ['norm', 'normal'],
  ['map_bump', 'normal'],
  ['map_pr', 'roughnessMap'],
  ['map_ns', 'roughnessMap'],
  ['map_pm', 'metalnessMap'],
  ['map_refl', 'metalnessMap'],
  ['map_ke', 'emissive'],
] as const;

/** Reads the statement at the scanner if it is part of the PBR extension, or of Blender's way of doing without it. */
async function readPbr(
  scanner: TextScanner,
  pbr: PbrMaps,
  readMap: () => Promise<LevelImage | undefined>,
): Promise<void> {
  const share = (): number => clamp(scanner.numberOr(0), 0, 1);
  const map = PBR_MAPS.find(([word]) => scanner.takeWord(word))?.[1];
  if (map) pbr[map] = await readMap();
  else if (scanner.takeWord('pr')) pbr.roughness = share();
  else if (scanner.takeWord('pm')) pbr.metallic = share();
  else if (scanner.takeWord('ns')) pbr.roughness = 1 - Math.sqrt(clamp(scanner.numberOr(0) / 1000, 0, 1));
  else if (scanner.takeWord('ke')) pbr.emissiveColor = [share(), share(), share()];
  if (pbr.emissive) pbr.emissiveColor = [1, 1, 1];
}

async function readLibrary(
  file: LevelFile,
  library: string,
  materials: Map<string, LevelMaterial>,
  art?: boolean,
): Promise<void> {
  const bytes = extensionOf(library) === 'mtl' ? await file.readOptional(library) : undefined;
  if (!bytes) return;
  const scanner = new TextScanner(bytes, library);
  function readMap(): Promise<LevelImage | undefined> {
    const path = scanner.restOfLine().replace(MAP_OPTIONS, '').replaceAll('"', '');
    return file.readImage(/^([\\/]|[a-z]+:)/i.test(path) || !staysInFolder(library) ? path : folderOf(library) + path);
  }
  let material: LevelMaterial | undefined;
  for (; scanner.seekWord(); scanner.skipLine()) {
    if (scanner.takeWord('newmtl')) {
      material = { color: [0.8, 0.8, 0.8, 1], alphaMode: 'opaque', ...(art && { pbr: { ...PLAIN_PBR } }) };
      materials.set(scanner.restOfLine(), material);
    } else if (material && scanner.takeWord('kd')) {
      const red = scanner.numberOr(1);
      if (!material.image) material.color = [red, scanner.numberOr(red), scanner.numberOr(red), material.color[3]];
    } else if (material && scanner.takeWord('d')) {
      material.color[3] = scanner.numberOr(1);
      material.alphaMode = material.color[3] < 1 ? 'blend' : 'opaque';
    } else if (material && scanner.takeWord('map_kd')) {
      material.image = await readMap();
      // Modelling tools show the map in place of the colour, which they often leave black.
      if (material.image) material.color.fill(1, 0, 3);
    } else if (material?.pbr) await readPbr(scanner, material.pbr, readMap);
  }
}

/** The base colours and textures of an OBJ file's .mtl files, by material name. A missing file is only a warning. */
export async function readMaterials(
  file: LevelFile,
  statements: Iterable<string>,
  art?: boolean,
): Promise<Map<string, LevelMaterial>> {
  const materials = new Map<string, LevelMaterial>();
  for (const statement of statements) {
    // One statement may name several files, and a name may hold spaces.
    for (const library of statement.replaceAll('"', '').split(/(?<=\.mtl)\s+/i))
      await readLibrary(file, library, materials, art);
  }
  return materials;
}
