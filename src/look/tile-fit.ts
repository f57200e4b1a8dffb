// Where each piece lies on its tile. The live material and the bake both start from this, so their wear agrees.
import type { Decal, Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import { axisLengthOf, squaredAxisOf } from '../math/matrix.js';
import { clamp } from '../math/scalar.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { CHART_WIDTH } from './chart-layout.js';
import { CHART_SIZE, chartHeight, CHARTS, isTrim, type Chart } from './charts.js';
import { DECAL_BORDER, decalSize } from './decals.js';
import type { MaskName } from './masks.js';
import { hash, type Grid } from './noise.js';
import { PATTERN, UNITS_PER_METRE } from './patterns.js';
import { SEAMS, type RunSeam } from './seams.js';
import { GLOW_PERIOD } from './shade.js';
import { glows } from './shading-inputs.js';

/** The shape of a tile, in units. Equal forms are the same object. A form as wide as a pattern repeats along X. */
export interface Form extends Grid {
  mask: MaskName;
  /** Whether its top edge meets its bottom edge, round a pipe. */
  wraps: boolean;
  /** Set where parts take the UVs of a chart in place of their own. */
  chart?: Chart;
}

/** Maps UVs to two other coordinates: uu × u + uv × v + u0, and vu × u + vv × v + v0. */
export interface UvMap {
  uu: number;
  uv: number;
  u0: number;
  vu: number;
  vv: number;
  v0: number;
}

/** Maps a piece to the units of its tile. A swept piece's (u, v) is (metres along the whole run, `around`). */
export interface TileFit extends UvMap {
  form: Form;
}

/** The margin that keeps mipmaps from mixing tiles. */
export const GUTTER = 8;
const CELL = { width: 256, height: 128 };
/** A part's simpler models may reach past the UVs of its finest by this share of them. */
const OVERREACH = 0.04;
const STRIP_HEIGHTS = { min: 16, max: 2048 };
/** A part that would shrink more than this to fit a cell lies on a strip. */
const MIN_CELL_FIT = 0.6;
/** A glowing band shows a single phase of the pulse. It spans this many units, so that its UVs have an area. */
const SLIVER = 1;

const forms = new Map<MaskName, Map<number, Form>>();

function formOf(mask: MaskName, width: number, height: number, wraps = false, chart?: Chart): Form {
  const bySize = forms.get(mask) ?? forms.set(mask, new Map()).get(mask)!;
  const key = width * 2 * STRIP_HEIGHTS.max + height;
  return bySize.get(key) ?? bySize.set(key, { mask, width, height, wraps, chart }).get(key)!;
}

/** Sizes go in powers of two, so that pieces of nearly one size share a tile. */
const stepped = (value: number, min: number, max: number): number =>
  min * (1 << Math.round(Math.log2(clamp(value, min, max) / min)));

/** The offset keeps a round length from lying where the least error would round it the other way. */
const millimetres = (metres: number): number => Math.floor(metres * 1000 + 0.371);

/** A hash of a piece's position, from 0 to 1, so that no two pieces wear alike. */
export const seedOf = ({ matrix }: Piece, draw = 0): number =>
  hash(millimetres(matrix[12]) + draw, millimetres(matrix[13]), millimetres(matrix[14]));

export const upright = (form: Form, uu: number, u0: number, vv: number, v0: number): TileFit => ({ form, uu, uv: 0, u0, vu: 0, vv, v0 }); // prettier-ignore

export const perimeterOf = ({ profile, width, height }: SweptPiece): number =>
  (width + height) * (profile === 'round' || profile === 'cable' ? Math.PI / 2 : 2);

/** What the other profiles show, unless they are clad. */
const PROFILE_SEAMS = { duct: 'panels', rail: 'slots', cable: 'lay' } as const;

/** The strip of a swept piece, with or without the stain of a joint at its ends. */
export function stripOf(piece: SweptPiece, hasJoint: boolean, assets: AssetLibrary): Form {
  const { seam = 'none' } = assets.surface(piece.finish.surface);
  const shown: RunSeam = piece.profile === 'round' || seam === 'lap' ? seam : PROFILE_SEAMS[piece.profile];
  const isStained = hasJoint && (shown === 'none' || SEAMS[shown].joints);
  const height = stepped(perimeterOf(piece) * UNITS_PER_METRE, STRIP_HEIGHTS.min, STRIP_HEIGHTS.max);
  return formOf(`${isStained ? 'joint' : 'run'} ${shown}`, PATTERN.width, height, true);
}

/** Repeats a strip along a run, from a `phase` of 0 to 1. On a glowing piece, each repeat is one pulse. */
export const repeatingFit = (piece: SweptPiece, form: Form, phase: number): TileFit =>
  glows(piece)
    ? upright(form, PATTERN.width / GLOW_PERIOD, 0, form.height, 0)
    : upright(form, UNITS_PER_METRE, phase * PATTERN.width, form.height, 0);

export function decalFit(decal: Decal, border = DECAL_BORDER): TileFit {
  const { width, height } = decalSize(decal);
  const form = formOf('even', width, height);
  return upright(form, width - 2 * border, border, height - 2 * border, border);
}

export const axisLength = ({ matrix }: Piece, axis: number): number => axisLengthOf(matrix, axis);

/** A flange's bolts are the piece after it, and are as wide. */
function boltsOf(flange: RigidPiece, next: Piece | undefined): Chart | undefined {
  const areBolts = next && 'part' in next && next.part.startsWith('bolts-') && Object.hasOwn(CHARTS, next.part);
  return areBolts && Math.abs(axisLength(next, 0) / axisLength(flange, 0) - 1) < 0.01
    ? (next.part as Chart)
    : undefined;
}

/** A ring that is long for its width would stretch a chart. */
function chartOf(piece: RigidPiece, next: Piece | undefined): Chart | undefined {
  // A pipe that a later version baked in place may name a trim that this one lacks.
  if (piece.trim && isTrim(piece.trim)) return piece.trim;
  switch (piece.part) {
    case 'flange-pair':
      return boltsOf(piece, next) ?? 'disc';
    case 'bolts-4':
    case 'bolts-8':
    case 'bolts-16':
      return 'nuts';
    case 'anchor-plate':
      return 'plate';
    case 'weld':
      return 'weld';
    case 'hub':
      return 'neck';
    case 'valve-body':
      return 'casting';
    case 'clamp':
    case 'nut':
      return 'band';
    case 'collar':
    case 'cylinder': {
      // The offset keeps a round ratio from lying on a threshold.
      const slenderness = axisLength(piece, 2) / axisLength(piece, 0) - 1e-3;
      return slenderness > 0.7
        ? undefined
        : piece.part === 'collar' && slenderness < 0.2
          ? (boltsOf(piece, next) ?? 'disc')
          : 'band';
    }
  }
}

function chartFit(piece: RigidPiece, chart: Chart): TileFit {
  const { size = CHART_SIZE, tall = 1, mirrors } = CHARTS[chart];
  const scale = stepped(axisLength(piece, 0) / size, 1 / 2, 4);
  const down = scale * tall;
  const form = formOf(chart, CHART_WIDTH * scale, chartHeight(chart) * down, false, chart);
  if (mirrors === 'never' || seedOf(piece) < 0.5) return upright(form, scale, 0, down, 0);
  return mirrors ? upright(form, scale, 0, -down, form.height) : upright(form, -scale, form.width, down, 0);
}

const CELL_FORM = formOf('even', CELL.width, CELL.height);
const CELL_MARGIN = GUTTER + OVERREACH * CELL.width;
/** The largest part that lies in a cell. */
const CELL_ROOM = {
  length: (CELL.width - 2 * GUTTER) / MIN_CELL_FIT,
  breadth: (CELL.height - 2 * GUTTER) / MIN_CELL_FIT,
};

/** Lays a part's longer side along X, at a random place in a cell, or on a strip if it is too large for one. */
function plainFit(piece: RigidPiece, assets: AssetLibrary): TileFit {
  const { min, span, stretch } = assets.part(piece.part).uvLayout;
  const x = squaredAxisOf(piece.matrix, 0);
  const y = squaredAxisOf(piece.matrix, 1);
  const z = squaredAxisOf(piece.matrix, 2);
  const sizeU = Math.sqrt(stretch[0][0] * x + stretch[0][1] * y + stretch[0][2] * z) * span[0] * UNITS_PER_METRE;
  const sizeV = Math.sqrt(stretch[1][0] * x + stretch[1][1] * y + stretch[1][2] * z) * span[1] * UNITS_PER_METRE;
  const long = sizeU >= sizeV ? 0 : 1;
  const short = 1 - long;
  const length = long ? sizeV : sizeU;
  const breadth = long ? sizeU : sizeV;
  const inCell = length < CELL_ROOM.length && breadth < CELL_ROOM.breadth;
  const form = inCell
    ? CELL_FORM
    : formOf('even', PATTERN.width, stepped(breadth * 0.85, CELL.height / 2, STRIP_HEIGHTS.max / 2));
  const top = GUTTER + OVERREACH * form.height;
  const roomX = form.width - 2 * CELL_MARGIN;
  const roomY = form.height - 2 * top;
  const width = inCell && length > roomX ? roomX : length;
  const height = breadth > roomY ? roomY : breadth;
  const across = width / span[long];
  const down = height / span[short];
  const left = inCell ? CELL_MARGIN + (roomX - width) * seedOf(piece) : roomX * seedOf(piece) - width / 2;
  return {
    form,
    uu: across * short,
    uv: across * long,
    u0: left - across * min[long],
    vu: down * long,
    vv: down * short,
    v0: top + (roomY - height) * seedOf(piece, 1) - down * min[short],
  };
}

export function partFit(piece: RigidPiece, next: Piece | undefined, assets: AssetLibrary): TileFit {
  if (piece.decal) return decalFit(piece.decal);
  if (glows(piece)) {
    const form = formOf('even', PATTERN.width, 2 * GUTTER);
    return upright(form, SLIVER, (piece.distance / GLOW_PERIOD) * PATTERN.width, SLIVER, GUTTER);
  }
  const chart = chartOf(piece, next);
  return chart ? chartFit(piece, chart) : plainFit(piece, assets);
}
