import type { LevelFile } from '../level-file.js';
import type { LevelMaterial } from '../level.js';
import { extensionOf, folderOf, staysInFolder } from '../../project/paths.js';
import { TextScanner } from '../text-scanner.js';

/** Options such as `-s 1 1 1` or `-clamp on`, which come before a map's file name. */
const MAP_OPTIONS = /^(?:-[a-z]+(?:\s+(?:on|off|[-+\d.]+)(?=\s))+\s+)+/i;

async function readLibrary(file: LevelFile, library: string, materials: Map<string, LevelMaterial>): Promise<void> {
  const bytes = extensionOf(library) === 'mtl' ? await file.readOptional(library) : undefined;
  if (!bytes) return;
  const scanner = new TextScanner(bytes, library);
  let material: LevelMaterial | undefined;
  for (; scanner.seekWord(); scanner.skipLine()) {
    if (scanner.takeWord('newmtl')) {
      material = { color: [0.8, 0.8, 0.8, 1], alphaMode: 'opaque' };
      materials.set(scanner.restOfLine(), material);
    } else if (material && scanner.takeWord('kd')) {
      const red = scanner.numberOr(1);
      if (!material.image) material.color = [red, scanner.numberOr(red), scanner.numberOr(red), material.color[3]];
    } else if (material && scanner.takeWord('d')) {
      material.color[3] = scanner.numberOr(1);
      material.alphaMode = material.color[3] < 1 ? 'blend' : 'opaque';
    } else if (material && scanner.takeWord('map_kd')) {
      const path = scanner.restOfLine().replace(MAP_OPTIONS, '').replaceAll('"', '');
      material.image = await file.readImage(
        /^([\\/]|[a-z]+:)/i.test(path) || !staysInFolder(library) ? path : folderOf(library) + path,
      );
      // Modelling tools show the map in place of the colour, which they often leave black.
      if (material.image) material.color.fill(1, 0, 3);
    }
  }
}

/** The base colours and textures of an OBJ file's .mtl files, by material name. A missing file is only a warning. */
export async function readMaterials(
  file: LevelFile,
  statements: Iterable<string>,
): Promise<Map<string, LevelMaterial>> {
  const materials = new Map<string, LevelMaterial>();
  for (const statement of statements) {
    // One statement may name several files, and a name may hold spaces.
    for (const library of statement.replaceAll('"', '').split(/(?<=\.mtl)\s+/i))
      await readLibrary(file, library, materials);
  }
  return materials;
}
