import type { Piece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { WEAR_SKIN } from '../kit/wear-skin.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { isKitName, kitOfSurface } from '../parts/kit-parts.js';
import { linearColor } from './color.js';
import { wearMaterial } from './kit-wear.js';
import type { Placement } from './placement.js';
import { inMetres } from './plain-materials.js';
import { perimeterOf } from './tile-fit.js';

/** A texture that would go round a run fewer times than this keeps its size, and has a seam on the underside. */
const MIN_WHOLE_REPEAT = 0.7;

/** Whether a piece is drawn with a material of the user's, and so has no place on a trim sheet. */
export const hasKitMaterial = (piece: Piece): boolean =>
  isKitName(piece.finish.surface) || ('part' in piece && isKitName(piece.part));

const tinted = new WeakMap<KitMaterial, Map<string, KitMaterial>>();

/** A piece's material, multiplied by its finish's colour. Pieces that look alike get the same object. */
export function kitMaterialOf(piece: Piece, assets: AssetLibrary): KitMaterial {
  const { surface, color } = piece.finish;
  const own = isKitName(surface)
    ? assets.kits.get(kitOfSurface(surface))!.tiling!.material
    : assets.part((piece as { part: string }).part).definition.material!;
  if (own === WEAR_SKIN) return wearMaterial(piece.finish.wear);
  if (color === '#ffffff') return own;
  const known = tinted.get(own) ?? tinted.set(own, new Map()).get(own)!;
  const factors = [...linearColor(color), 1];
  const make = (): KitMaterial => ({
    ...own,
    name: `${own.name}-${color.slice(1)}`,
    color: own.color.map((value, i) => value * factors[i]) as KitMaterial['color'],
  });
  return known.get(color) ?? known.set(color, make()).get(color)!;
}

/** A kit's part keeps its UVs. Tiling textures go a whole number of times round a run, so that it has no seam. */
function placementOf(piece: Piece, material: number, assets: AssetLibrary): Placement {
  const own = { material, uu: 1, uv: 0, u0: 0, vu: 0, vv: 1, v0: 0 };
  if (!isKitName(piece.finish.surface)) return own;
  const { size } = assets.kits.get(kitOfSurface(piece.finish.surface))!.tiling!;
  if ('part' in piece) return { ...own, uu: 1 / size, vv: 1 / size, unwrap: inMetres };
  const repeats = perimeterOf(piece) / size;
  return { ...own, uu: 1 / size, vv: repeats < MIN_WHOLE_REPEAT ? repeats : Math.round(repeats) };
}

interface PlacedMaterials<Material> {
  materials: Material[];
  /** By pipe, then by piece. */
  placements: Placement[][];
}

/** Gives the pieces of kits their own materials, and leaves all the others to `placeBuiltIn`. */
export function withKitMaterials<Material>(
  pipes: readonly (readonly Piece[])[],
  assets: AssetLibrary,
  placeBuiltIn: (pipes: readonly (readonly Piece[])[]) => PlacedMaterials<Material>,
): PlacedMaterials<Material | KitMaterial> {
  if (assets.kits.size === 0) return placeBuiltIn(pipes);
  const builtIn = placeBuiltIn(pipes.map((pieces) => pieces.filter((piece) => !hasKitMaterial(piece))));
  const materials: (Material | KitMaterial)[] = [...builtIn.materials];
  const indices = new Map<KitMaterial, number>();
  const placements = pipes.map((pieces, pipe) => {
    let next = 0;
    return pieces.map((piece) => {
      if (!hasKitMaterial(piece)) return builtIn.placements[pipe][next++];
      const material = kitMaterialOf(piece, assets);
      if (!indices.has(material)) indices.set(material, materials.push(material) - 1);
      return placementOf(piece, indices.get(material)!, assets);
    });
  });
  return { materials, placements };
}
