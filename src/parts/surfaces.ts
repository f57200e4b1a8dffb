/** The kinds of fine texture, in the order of their channels in the grain texture. */
export const GRAINS = ['mottle', 'spangle', 'brushed', 'stipple'] as const;
export type Grain = (typeof GRAINS)[number];

/** What wear leaves on a surface. A crust hides the surface and has a hard edge; a film is thin and soft. */
export const STAINS = {
  rust: { color: '#66402b', cover: 1 },
  verdigris: { color: '#4f8573', cover: 0.85 },
  tarnish: { color: '#4d4229', cover: 0.7 },
  grime: { color: '#5a5143', cover: 0.6 },
  soot: { color: '#2e2b28', cover: 0.5 },
};

/** What runs along a tube: a weld, the screwed lap of a sheet, a maker's print, a hose's ribs, or plates of armour. */
export type Seam = 'weld' | 'lap' | 'print' | 'ribs' | 'plates';

/** What a piece can be made of. Its finish names a surface, and adds a colour and an amount of wear. */
export interface Surface {
  /** A bare metal's own colour. Other surfaces take the finish's. */
  color?: string;
  metalness: number;
  roughness: number;
  grain: Grain;
  /** How much the grain changes the colour and the roughness. */
  grainTint: number;
  grainRoughness: number;
  /** How much the grain roughens the normal map. At 0, the default, it is smooth, and 1 is like cast iron. */
  grainRelief?: number;
  stain: keyof typeof STAINS;
  seam?: Seam;
}

// prettier-ignore
export const BUILT_IN_SURFACES: Record<string, Surface> = {
  steel:      { color: '#85888c', metalness: 0.9, roughness: 0.44, grain: 'mottle',  grainTint: 0.6,  grainRoughness: -0.3, stain: 'rust', grainRelief: 0.55, seam: 'weld' },
  galvanized: { color: '#b9bec2', metalness: 0.9, roughness: 0.42, grain: 'spangle', grainTint: 0.3,  grainRoughness: 0.36, stain: 'rust', grainRelief: 0.06 },
  cladding:   { color: '#d8dadc', metalness: 1,   roughness: 0.37, grain: 'stipple', grainTint: 0.14, grainRoughness: 0.1 , stain: 'grime', grainRelief: 0.22, seam: 'lap' },
  copper:     { color: '#dd9672', metalness: 1,   roughness: 0.3,  grain: 'brushed', grainTint: 0.3,  grainRoughness: 0.22, stain: 'verdigris', grainRelief: 0.08 },
  brass:      { color: '#d4b167', metalness: 1,   roughness: 0.36, grain: 'mottle',  grainTint: 0.3,  grainRoughness: 0.2,  stain: 'tarnish', grainRelief: 0.5 },
  conduit:    { color: '#595e66', metalness: 1,   roughness: 0.38, grain: 'brushed', grainTint: 0.4,  grainRoughness: 0.2,  stain: 'soot', grainRelief: 0.15, seam: 'plates' },
  paint:      {                   metalness: 0,   roughness: 0.38, grain: 'mottle',  grainTint: 0.55, grainRoughness: 0.5 , stain: 'rust', grainRelief: 0.32, seam: 'weld' },
  pvc:        {                   metalness: 0,   roughness: 0.3,  grain: 'brushed', grainTint: -0.3, grainRoughness: 0.5,  stain: 'grime', grainRelief: 0.1, seam: 'print' },
  rubber:     {                   metalness: 0,   roughness: 0.45, grain: 'mottle',  grainTint: 0.6,  grainRoughness: 0.45, stain: 'grime', grainRelief: 0.3, seam: 'ribs' },
  print:      {                   metalness: 0,   roughness: 0.6,  grain: 'mottle',  grainTint: 0,    grainRoughness: 0,    stain: 'grime' },
  glow:       { color: '#202428', metalness: 0,   roughness: 0.3,  grain: 'mottle',  grainTint: 0,    grainRoughness: 0,    stain: 'soot' },
};
