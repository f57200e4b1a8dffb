import type { Finish, Piece, Surface } from '../dress/piece.js';
import { linearColor } from './color.js';
import { GRAINS, type Grain } from './patterns.js';

/** What wear leaves on a surface. A crust hides the surface and has a hard edge; a film is thin and soft. */
const STAINS = {
  rust: { color: '#714630', cover: 1 },
  verdigris: { color: '#4f8573', cover: 0.85 },
  tarnish: { color: '#4d4229', cover: 0.7 },
  grime: { color: '#5a5143', cover: 0.6 },
  soot: { color: '#2e2b28', cover: 0.5 },
};

interface SurfaceData {
  /** A bare metal's own colour. Other surfaces take the finish's. */
  color?: string;
  metalness: number;
  roughness: number;
  grain: Grain;
  /** How much the grain changes the colour and the roughness. */
  grainTint: number;
  grainRoughness: number;
  stain: keyof typeof STAINS;
}

// prettier-ignore
const SURFACES: Record<Surface | 'print', SurfaceData> = {
  steel:      { color: '#85888c', metalness: 0.9, roughness: 0.44, grain: 'mottle',  grainTint: 0.6,  grainRoughness: -0.3, stain: 'rust' },
  galvanized: { color: '#b9bec2', metalness: 0.9, roughness: 0.46, grain: 'spangle', grainTint: 0.26, grainRoughness: 0.16, stain: 'rust' },
  cladding:   { color: '#d8dadc', metalness: 1,   roughness: 0.37, grain: 'stipple', grainTint: 0.14, grainRoughness: 0.1 , stain: 'grime' },
  copper:     { color: '#dd9672', metalness: 1,   roughness: 0.3,  grain: 'brushed', grainTint: 0.3,  grainRoughness: 0.22, stain: 'verdigris' },
  brass:      { color: '#d4b167', metalness: 1,   roughness: 0.36, grain: 'mottle',  grainTint: 0.3,  grainRoughness: 0.2,  stain: 'tarnish' },
  conduit:    { color: '#595e66', metalness: 1,   roughness: 0.38, grain: 'brushed', grainTint: 0.4,  grainRoughness: 0.2,  stain: 'soot' },
  paint:      {                   metalness: 0,   roughness: 0.38, grain: 'mottle',  grainTint: 0.3,  grainRoughness: 0.35, stain: 'rust' },
  pvc:        {                   metalness: 0,   roughness: 0.3,  grain: 'brushed', grainTint: 0.05, grainRoughness: 0.12, stain: 'grime' },
  rubber:     {                   metalness: 0,   roughness: 0.62, grain: 'brushed', grainTint: 0.15, grainRoughness: 0.1,  stain: 'grime' },
  print:      {                   metalness: 0,   roughness: 0.6,  grain: 'mottle',  grainTint: 0,    grainRoughness: 0,    stain: 'grime' },
  glow:       { color: '#202428', metalness: 0,   roughness: 0.3,  grain: 'mottle',  grainTint: 0,    grainRoughness: 0,    stain: 'soot' },
};

/** The numbers that describe a finish to `shade`, in the order in which a shader receives them. */
// prettier-ignore
export const COAT_FIELDS = [
  'red', 'green', 'blue', 'wear',
  'metalness', 'roughness', 'grainTint', 'grainRoughness',
  'stainRed', 'stainGreen', 'stainBlue', 'stainCover',
  'glowRed', 'glowGreen', 'glowBlue', 'glowAllOver',
  'grain', 'jointBias',
] as const;

export type Coat<Value = number> = Record<(typeof COAT_FIELDS)[number], Value>;

/** Fittings are joints, where water lingers. */
const FITTING_BIAS = 0.35;

/** Lines of glow run along a conduit, but not over its fittings. */
export const glows = (piece: Piece): boolean =>
  piece.finish.surface === 'glow' || (piece.finish.surface === 'conduit' && 'profile' in piece);

type ShownFinish = Pick<Finish, 'color' | 'wear'> & { surface: keyof typeof SURFACES };

/** A label is matt print, whatever it is stuck to. Its wear goes in steps, so that looks can share a picture. */
const printed = ({ wear }: Finish): ShownFinish => ({
  surface: 'print',
  color: '#ffffff',
  wear: Math.floor(wear * 5) / 5,
});

export const finishOf = (piece: Piece): ShownFinish =>
  'part' in piece && piece.decal ? printed(piece.finish) : piece.finish;

export const showsColor = (piece: Piece): boolean => !SURFACES[finishOf(piece).surface].color || glows(piece);

/** Names a piece's finish by what shows of it, so that equal keys look alike. */
export function finishKey(piece: Piece): string {
  const { surface, color, wear } = finishOf(piece);
  return `${surface} ${showsColor(piece) ? color.toLowerCase() : ''} ${wear}`;
}

export function coatOf(piece: Piece): Coat {
  const { surface, color, wear } = finishOf(piece);
  const data = SURFACES[surface];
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
    grain: GRAINS.indexOf(data.grain), jointBias: 'part' in piece && !piece.decal ? FITTING_BIAS : 0,
  };
}
