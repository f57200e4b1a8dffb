import type { Style } from '../project/dress-settings.js';
import type { Pipe } from '../project/pipe.js';
import { isJacketed } from '../project/section.js';
import type { Finish, Surface } from './piece.js';

/** The finishes of one pipe, by what they are for. There are few, since a bake keeps a look for each. */
export interface Palette {
  /** The pipe itself, and what is welded or glued to it. */
  body: Finish;
  /** What the run shows: the body, or its jacket. */
  skin: Finish;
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
}

const RED = '#b5261e';
const YELLOW = '#d9a514';
const CHARCOAL = '#2b2e33';
const BLACK = '#17181a';
const WHITE = '#ffffff';
const WARNING = '#ff3b30';

/** From this wear, nothing on the pipe is still bright. */
const DERELICT_WEAR = 0.6;

const BODY_SURFACES: Record<Style, Surface> = {
  steel: 'steel',
  painted: 'paint',
  copper: 'copper',
  pvc: 'pvc',
  rusted: 'steel',
  conduit: 'conduit',
  tray: 'galvanized',
  duct: 'galvanized',
};

/** Bare metals ignore colour and only a glow flows, so those are left the same on every pipe. */
export const finishOf = (surface: Surface, wear: number, color = WHITE, flowSpeed = 0): Finish => ({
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

export function paletteOf(pipe: Pipe): Palette {
  const { style, wear, color, flowSpeed } = pipe;
  const surface = BODY_SURFACES[style];
  const isTinted = surface === 'paint' || surface === 'pvc' || surface === 'conduit';
  const body = finishOf(surface, wear, isTinted ? color : WHITE, surface === 'conduit' ? flowSpeed : 0);
  const paint = (paintColor: string): Finish => finishOf('paint', wear, paintColor);
  const brass = finishOf('brass', wear);
  const hardware = finishOf(wear < DERELICT_WEAR ? 'galvanized' : 'steel', wear);
  const valves: Partial<Record<Style, Finish>> = { copper: brass, pvc: body, conduit: paint(CHARCOAL) };
  return {
    body,
    skin: isJacketed(pipe) ? finishOf('cladding', wear) : body,
    valve: valves[style] ?? paint(color),
    hardware,
    brass,
    handle: paint(isReddish(color) ? YELLOW : RED),
    support: style === 'conduit' || style === 'painted' ? paint(CHARCOAL) : hardware,
    frame: style === 'duct' ? finishOf('steel', wear) : body,
    rubber: finishOf('rubber', wear, BLACK),
    glow: finishOf('glow', wear, color, flowSpeed),
    print: finishOf('pvc', wear),
  };
}
