// The materials of a bake with no trim sheet. Their UVs are in metres and depend on nothing but the piece itself, so
// that a game's own tiling material can take their place.
import type { Piece, RigidPiece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { UV_AXES, uvAxesOf } from '../parts/uv-axes.js';
import { linearColor, type Rgb } from './color.js';
import { groundOf } from './decals.js';
import type { Placement } from './placement.js';
import { shadingInputsOf, showsColor } from './shading-inputs.js';
import { axisLength, perimeterOf } from './tile-fit.js';
import { buildTrimSheet, type SheetMaterial } from './trim-sheet.js';

export interface PlainMaterial {
  name: string;
  /** Linear. On a slot it is white, and the vertices hold the colour. */
  color: Rgb;
  metalness: number;
  roughness: number;
  emissive?: Rgb;
  isSlot?: boolean;
}

export interface PlainOptions {
  textures: boolean;
  textureSize: number;
  materialSlots: boolean;
}

const WHITE: Rgb = [1, 1, 1];
/** Each slot, and the surface that it looks like until it is swapped. */
const SLOTS = { metal: 'galvanized', cladding: 'cladding', paint: 'paint', plastic: 'pvc', labels: 'print' };

function slotOf(piece: Piece, assets: AssetLibrary): PlainMaterial {
  const { surface } = piece.finish;
  const own = surface === 'paint' || surface === 'cladding' ? surface : undefined;
  const isLabel = 'part' in piece && piece.decal;
  const slot = isLabel ? 'labels' : (own ?? (assets.surface(surface).metalness > 0.5 ? 'metal' : 'plastic'));
  const { metalness, roughness } = assets.surface(SLOTS[slot]);
  return { name: `pipe-${slot}`, color: WHITE, metalness, roughness, isSlot: true };
}

function materialOf(piece: Piece, assets: AssetLibrary): PlainMaterial {
  const { red, green, blue, metalness, roughness } = shadingInputsOf(piece, assets);
  const { surface, color } = piece.finish;
  if ('part' in piece && piece.decal) {
    const ground = groundOf(piece.decal);
    return { name: `label-${ground.slice(1)}`, color: linearColor(ground), metalness, roughness };
  }
  const isTinted = showsColor(piece, assets) && surface !== 'conduit';
  const name = isTinted ? `${surface}-${color.slice(1).toLowerCase()}` : surface;
  return {
    name,
    color: [red, green, blue],
    metalness,
    roughness,
    ...(surface === 'glow' && { emissive: linearColor(color) }),
  };
}

/** A placed part's own UVs, scaled at each vertex to metres. */
export function inMetres(mesh: PartMesh, piece: RigidPiece): Float32Array {
  const axes = uvAxesOf(mesh);
  const [x, y, z] = [axisLength(piece, 0), axisLength(piece, 1), axisLength(piece, 2)];
  return mesh.uvs.map((value, i) => {
    const vertex = (i >> 1) * UV_AXES.stride;
    const [at, weight] = [vertex + UV_AXES.v * (i & 1), axes[vertex + UV_AXES.weight]];
    return weight > 0 ? (value * Math.hypot(axes[at] * x, axes[at + 1] * y, axes[at + 2] * z)) / weight : 0;
  });
}

/** Labels keep their sheet if there are textures. Everything else gets a slot, or a material for its finish. */
export function buildPlainMaterials(
  pipes: readonly (readonly Piece[])[],
  assets: AssetLibrary,
  { textures, textureSize, materialSlots }: PlainOptions,
): { materials: (SheetMaterial | PlainMaterial)[]; placements: Placement[][] } {
  const isPrinted = (piece: Piece): boolean => textures && 'part' in piece && Boolean(piece.decal);
  const prints = buildTrimSheet(pipes.map((pieces) => pieces.filter(isPrinted)), assets, { textureSize }); // prettier-ignore
  const materials: (SheetMaterial | PlainMaterial)[] = [...prints.materials];
  const indices = new Map<string, number>();
  const known = new Map<object, Pick<Placement, 'material' | 'color'>>();

  function lookOf(piece: Piece): Pick<Placement, 'material' | 'color'> {
    const own = materialOf(piece, assets);
    // A vertex colour cannot tint a glow.
    const material = materialSlots && !own.emissive ? slotOf(piece, assets) : own;
    if (!indices.has(material.name)) indices.set(material.name, materials.push(material) - 1);
    return { material: indices.get(material.name)!, color: material.isSlot ? own.color : undefined };
  }

  const placements = pipes.map((pieces, pipe) =>
    pieces.map((piece): Placement => {
      if (isPrinted(piece)) return prints.placements[pipe].shift()!;
      const key = ('part' in piece && piece.decal) || piece.finish;
      const { material, color } = known.get(key) ?? known.set(key, lookOf(piece)).get(key)!;
      const [vv, unwrap] = 'part' in piece ? [1, inMetres] : [perimeterOf(piece), undefined];
      return { material, uu: 1, uv: 0, u0: 0, vu: 0, vv, v0: 0, unwrap, color };
    }),
  );
  return { materials, placements };
}
