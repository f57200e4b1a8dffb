import type { Kit } from '../kit/kit.js';
import { memoize } from '../math/memoize.js';
import { kitSurfaceName } from '../parts/kit-parts.js';
import { SERVICE_COLORS } from '../parts/service-colors.js';
import type { Pipe } from '../project/pipe.js';
import { isJacketed } from '../project/section.js';
import { STYLE_TABLE, takesColor, type Coating } from '../project/styles.js';
import type { Finish } from './piece.js';

/** The finishes of one pipe, by what they are for. There are few, since a bake keeps a look for each. */
export interface Palette {
  /** The pipe itself, and what is welded or glued to it. */
  body: Finish;
  /** What the run shows: the body, or its jacket. */
  skin: Finish;
  /** Caps, bosses and the bodies of junctions. */
  casting: Finish;
  valve: Finish;
  /** Bolts, stems and straps. */
  hardware: Finish;
  brass: Finish;
  handle: Finish;
  support: Finish;
  /** The angle iron round a duct. */
  frame: Finish;
  /** Gaskets and seals. */
  rubber: Finish;
  glow: Finish;
  /** What lies under a label's picture. */
  print: Finish;
  /** A kit's parts keep their own materials, which this colour multiplies and this wear is laid over. */
  kit: Finish;
}

const RED = '#b5261e';
const YELLOW = '#d9a514';
const CHARCOAL = '#2b2e33';
const BLACK = '#17181a';
const WHITE = '#ffffff';
const WARNING = '#ff3b30';

/** From this much wear, bolts and supports are rusty steel instead of galvanized. */
const DERELICT_WEAR = 0.6;

/** Colour and flow speed keep their defaults where they have no effect, so that pipes can share finishes. */
export const finishOf = (surface: string, wear: number, color = WHITE, flowSpeed = 0): Finish => ({
  surface,
  color,
  wear,
  flowSpeed,
});

export const WARNING_FINISH = finishOf('paint', 0, WARNING);

function isReddish(color: string): boolean {
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
  return red > 1.8 * Math.max(green, blue);
}

/** A colour, multiplied by white that has been moved a share of the way to a tint. */
function tinted(color: string, tint: string, share: number): string {
  const byteOf = (hex: string, start: number): number => parseInt(hex.slice(start, start + 2), 16);
  const bytes = [1, 3, 5].map((at) => Math.round(byteOf(color, at) * (1 + share * (byteOf(tint, at) / 255 - 1))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Built-in parts on a kit's run are painted in the kit's colour. */
function mixPalette(pipe: Pipe, kit?: Kit): Palette {
  const { wear, flowSpeed } = pipe;
  const tintColor = pipe.kitTintBy === 'service' ? SERVICE_COLORS[pipe.service].ground : pipe.color;
  const tint = kit ? tinted(WHITE, tintColor, pipe.kitTint) : WHITE;
  const isOnKit = pipe.kitRoom && kit?.parts.some(({ role }) => role === 'straight');
  const [style, color] = isOnKit
    ? (['painted', kit?.color ? tinted(kit.color, tintColor, pipe.kitTint) : pipe.color] as const)
    : [pipe.style, pipe.color];
  const { finish } = STYLE_TABLE[style];
  const paint = (paintColor: string): Finish => finishOf('paint', wear, paintColor);
  const coat = (coating: Coating): Finish => {
    if (coating === 'charcoal') return paint(CHARCOAL);

    return finishOf(coating, wear, takesColor(coating) ? color : WHITE, coating === 'conduit' ? flowSpeed : 0);
  };
  const body = kit?.tiling ? finishOf(kitSurfaceName(pipe.kit), 0, tint) : coat(finish.body);
  const skin = isJacketed(pipe) && !kit?.tiling ? finishOf('cladding', wear) : body;
  const hardware = coat(wear < DERELICT_WEAR ? 'galvanized' : 'steel');
  return {
    body,
    skin,
    casting: finish.castings ? coat(finish.castings) : skin,
    valve: coat(finish.valves),
    hardware,
    brass: coat('brass'),
    handle: paint(isReddish(color) ? YELLOW : RED),
    support: finish.supports ? coat(finish.supports) : hardware,
    frame: finish.frames ? coat(finish.frames) : body,
    rubber: finishOf('rubber', wear, BLACK),
    glow: finishOf('glow', wear, color, flowSpeed),
    print: finishOf('pvc', wear),
    kit: finishOf('paint', pipe.kitWear ? wear : 0, tint),
  };
}

const plainPaletteOf = memoize((pipe: Pipe) => mixPalette(pipe));

export const paletteOf = (pipe: Pipe, kit?: Kit): Palette => (kit ? mixPalette(pipe, kit) : plainPaletteOf(pipe));
