import type { Finish, Piece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { GRAINS, STAINS } from '../parts/surfaces.js';
import { linearColor } from './color.js';

/** The numbers that describe a finish to `shade`, in the order in which a shader receives them. */
// prettier-ignore
export const SHADING_FIELDS = [
  'red', 'green', 'blue', 'wear',
  'metalness', 'roughness', 'grainTint', 'grainRoughness',
  'stainRed', 'stainGreen', 'stainBlue', 'stainCover',
  'glowRed', 'glowGreen', 'glowBlue', 'glowAllOver',
  'grain', 'grainRelief',
] as const;

export type ShadingInputs<Value = number> = Record<(typeof SHADING_FIELDS)[number], Value>;

/** Lines of glow run along a conduit, but not over its fittings. */
export const glows = (piece: Piece): boolean =>
  piece.finish.surface === 'glow' || (piece.finish.surface === 'conduit' && 'profile' in piece);

type ShownFinish = Omit<Finish, 'surface' | 'flowSpeed'> & { surface: string };

/** A label is matt print on any surface. Its wear is rounded so that more pipes can share its picture. */
const printed = ({ wear }: Finish): ShownFinish => ({
  surface: 'print',
  color: '#ffffff',
  wear: Math.floor(wear * 5) / 5,
});

export const finishOf = (piece: Piece): ShownFinish =>
  'part' in piece && piece.decal ? printed(piece.finish) : piece.finish;

export const showsColor = (piece: Piece, assets: AssetLibrary): boolean =>
  !assets.surface(finishOf(piece).surface).color || glows(piece);

/** Names a piece's finish by what shows of it, so that equal keys look alike. */
export function finishKey(piece: Piece, assets: AssetLibrary): string {
  const { surface, color, wear } = finishOf(piece);
  return `${surface} ${showsColor(piece, assets) ? color.toLowerCase() : ''} ${wear}`;
}

export function shadingInputsOf(piece: Piece, assets: AssetLibrary): ShadingInputs {
  const { surface, color, wear } = finishOf(piece);
  const data = assets.surface(surface);
  const [red, green, blue] = linearColor(data.color ?? color);
  const [stainRed, stainGreen, stainBlue] = linearColor(STAINS[data.stain].color);
  const [glowRed, glowGreen, glowBlue] = glows(piece) ? linearColor(color) : [0, 0, 0];
  const { metalness, roughness, grainTint, grainRoughness } = data;
  // prettier-ignore
  return {
    red, green, blue, wear,
    metalness, roughness, grainTint, grainRoughness,
    stainRed, stainGreen, stainBlue, stainCover: STAINS[data.stain].cover,
    glowRed, glowGreen, glowBlue, glowAllOver: Number(surface === 'glow'),
    grain: GRAINS.indexOf(data.grain), grainRelief: data.grainRelief ?? 0,
  };
}
