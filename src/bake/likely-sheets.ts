import { paletteOf } from '../dress/palette.js';
import type { SweptPiece } from '../dress/piece.js';
import { ladderOf } from '../dress/tray.js';
import type { Band } from '../look/bands.js';
import { SheetLayout, type Tile } from '../look/sheet-layout.js';
import { gathersWear } from '../look/stretches.js';
import { partFit, stripOf } from '../look/tile-fit.js';
import { IDENTITY } from '../math/matrix.js';
import { BUILT_IN_ASSETS } from '../parts/asset-library.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { resolvePipe, type Pipe } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { bodySectionOf } from '../project/section.js';
import { isFlexible, isLadder } from '../project/styles.js';
import { likelyFittings, likelyMembers } from './likely-fittings.js';

/** Later pipes seldom bring a new look. */
const PIPES_READ = 500;
/** The tiles of fittings are kept unpacked, and take about 2 MB for each look. */
const LOOKS_READ = 24;
/** Among this many pipes, some have long supports, and routing leaves the time to paint those. */
const MANY_PIPES = 40;

/** A metre of each profile that a run is made of. */
function straightsOf(pipe: Pipe): SweptPiece[] {
  const [section, palette] = [bodySectionOf(pipe), paletteOf(pipe)];
  const ladder = isLadder(pipe) && ladderOf({ pipe, section, palette });
  const strands = ladder
    ? [...ladder.rails, ...ladder.cables]
    : [{ profile: section.round ? ('round' as const) : ('duct' as const), finish: palette.skin, ...section }];
  return strands.map(({ profile, finish, width, height }) => ({ profile, matrix: IDENTITY, finish, distance: 0, width, height, length: 1 })); // prettier-ignore
}

function tilesOfFittings(pipes: Pipe[]): Tile[] {
  const layout = new SheetLayout(BUILT_IN_ASSETS);
  const unlike = new Map(
    pipes.map((pipe) => [[pipe.style, pipe.color, pipe.wear, pipe.diameter, pipe.service].join(), pipe]),
  );
  const tiles = [...unlike.values()]
    .slice(0, LOOKS_READ)
    .map(likelyFittings)
    .flatMap((pieces) =>
      pieces.map((piece, i) => layout.tileFor(piece, partFit(piece, pieces[i + 1], BUILT_IN_ASSETS).form, pieces)),
    );
  return [...new Set(tiles)];
}

/**
 * The strips that a project's pipes, ducts and trays are likely to lie on, laid out on sheets, and the likely tiles of their
 * fittings. They are most of a bake's texels, and follow from the settings alone. A wrong guess changes nothing in the
 * bake.
 */
export function likelySheets({ pipes: specs, presets }: Project, options: BakeOptions): Band[] {
  if (!options.textures || options.materialSlots) return [];
  const named = new Set(options.pipes);
  const chosen = specs.filter(({ name }) => named.size === 0 || named.has(name)).slice(0, PIPES_READ);
  const pipes = chosen.map((spec) => resolvePipe(spec, presets)).filter((pipe) => !pipe.kit && !isFlexible(pipe));
  const layout = new SheetLayout(BUILT_IN_ASSETS);
  for (const piece of pipes.flatMap(straightsOf)) {
    layout.tileFor(piece, stripOf(piece, options.detail !== 'low' && gathersWear(piece), BUILT_IN_ASSETS), [piece]);
  }
  for (const piece of pipes.length < MANY_PIPES ? [] : pipes.flatMap(likelyMembers)) {
    layout.tileFor(piece, partFit(piece, undefined, BUILT_IN_ASSETS).form, [piece]);
  }
  return layout
    .finish(options.textureSize)
    .map((sheet, i, all) => (i < all.length - 1 ? sheet : { ...sheet, unplaced: tilesOfFittings(pipes) }));
}
