import { paletteOf } from '../dress/palette.js';
import type { SweptPiece } from '../dress/piece.js';
import { SheetLayout, type Sheet } from '../look/sheet-layout.js';
import { gathersWear } from '../look/stretches.js';
import { stripOf } from '../look/tile-fit.js';
import { IDENTITY } from '../math/matrix.js';
import { BUILT_IN_ASSETS } from '../parts/asset-library.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { resolvePipe, type Pipe } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { bodySectionOf } from '../project/section.js';
import { isFlexible, isLadder } from '../project/styles.js';

/** Later pipes seldom bring a new look. */
const PIPES_READ = 500;

function straightOf(pipe: Pipe): SweptPiece {
  const { round, width, height } = bodySectionOf(pipe);
  const finish = paletteOf(pipe).skin;
  return { profile: round ? 'round' : 'duct', matrix: IDENTITY, finish, distance: 0, width, height, length: 1 };
}

/**
 * The strips that a project's pipes and ducts are likely to lie on, laid out on sheets. They are over half of a bake's
 * texels, and follow from the settings alone. A wrong guess changes nothing in the bake.
 */
export function likelySheets({ pipes, presets }: Project, options: BakeOptions): Sheet[] {
  if (!options.textures || options.materialSlots) return [];
  const named = new Set(options.pipes);
  const layout = new SheetLayout(BUILT_IN_ASSETS);
  for (const spec of pipes.filter(({ name }) => named.size === 0 || named.has(name)).slice(0, PIPES_READ)) {
    const pipe = resolvePipe(spec, presets);
    if (pipe.kit || isLadder(pipe) || isFlexible(pipe)) continue;
    const piece = straightOf(pipe);
    layout.tileFor(piece, stripOf(piece, options.detail !== 'low' && gathersWear(piece), BUILT_IN_ASSETS), [piece]);
  }
  return layout.finish(options.textureSize);
}
