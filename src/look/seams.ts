// What the making of a run leaves on it. X runs along it, and Y goes once round it from the underside.
import type { Steps } from '../math/steps.js';
import { RAIL_WEB_SHARE } from '../parts/profiles.js';
import type { Seam } from '../parts/surfaces.js';
import { fromMark, hump, plateau, rowByRow, type Mask } from './mask.js';
import { noiseLine, RUN_MASK } from './run-masks.js';
import { SIGN, stamped } from './stamp.js';

const { width } = RUN_MASK;

const columns = (value: (x: number) => number): Float32Array => new Float32Array(width).map((_, x) => value(x + 0.5));

/** The weld that closes a rolled tube. It lies high on one side. */
function* addWeldSeam({ relief, exposure, height }: Mask): Steps<void> {
  const middle = 0.36 * height;
  yield* rowByRow(Math.floor(middle) - 3, Math.floor(middle) + 4, (y) => {
    const bead = hump(y + 0.5 - middle, 2.4);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      relief[at] += bead * (0.2 + 0.03 * Math.sin((x * Math.PI) / 2));
      exposure[at] += 0.06 * bead;
    }
  });
}

const SHEETS = 3;
const SCREW_RADIUS = 1.7;

/** A row of screws or rivets. A row of the mask is taken to be one and a half units high. */
function addScrews({ relief, cavity, exposure }: Mask, middle: number, count: number): void {
  for (let screw = 0; screw < count; screw++) {
    const centre = ((screw + 0.5) * width) / count;
    for (let y = Math.floor(middle) - 3; y <= middle + 3; y++) {
      for (let x = Math.floor(centre) - 5; x <= centre + 5; x++) {
        const [at, radius] = [y * width + x, Math.hypot((x + 0.5 - centre) / 1.5, y + 0.5 - middle)];
        relief[at] += 1.3 * hump(radius, SCREW_RADIUS);
        cavity[at] = Math.max(cavity[at], 0.6 * hump(radius - SCREW_RADIUS + 0.2, 1.1));
        exposure[at] += 0.2 * hump(radius, 3);
      }
    }
  }
}

/** Sheets of cladding: each has a crimped end and a swaged bead, and is screwed down along its lap. */
function* addLaps(mask: Mask): Steps<void> {
  const { relief, exposure, cavity, height } = mask;
  const [sheet, lap] = [width / SHEETS, 0.23 * height];
  const fromEnd = columns((x) => (x + sheet / 2) % sheet);
  const beads = fromEnd.map((at) => 1.1 * hump(at - 20, 4.5) + 1.1 * hump(at - sheet + 9, 4.5));
  const [crimps, gaps] = [fromEnd.map((at) => hump(at - 7, 8)), fromEnd.map((at) => hump(at - 1, 1.6))];
  const drawRow = (y: number): void => {
    const past = y + 0.5 - lap;
    const flute = 0.45 * Math.sin((y * Math.PI) / 2);
    const edge = hump(past + 0.4, 1.1);
    const overlap = past > 0 ? 0.6 * hump(past, 9) : 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const gap = Math.max(gaps[x], edge);
      relief[at] += beads[x] + crimps[x] * flute + overlap - 0.4 * gaps[x];
      cavity[at] = Math.max(cavity[at], 0.6 * gap);
      exposure[at] += 0.2 * gap + 0.06 * crimps[x];
    }
  };
  yield* rowByRow(0, height, drawRow);
  addScrews(mask, lap + 3, 18);
}

const PANELS = 3;

/** A duct's corners are riveted seams, which get knocked. Its sheets are creased crosswise, between pairs of beads. */
function* addPanels(mask: Mask): Steps<void> {
  const { relief, exposure, cavity, height } = mask;
  const [panel, side] = [width / PANELS, height / 4];
  const fromEnd = columns((x) => fromMark(x, panel));
  const beads = fromEnd.map((at) => 2.2 * hump(at - 13, 6));
  const dirt = fromEnd.map((at) => 0.34 * Math.max(hump(at - 20, 4), hump(at - 6, 4)));
  const rises = fromEnd.map((at) => (at - 24) / (panel / 2 - 24));
  const ripple = noiseLine(width, 5, 33);
  const drawRow = (y: number): void => {
    const fromCorner = fromMark(y + 0.5 - side / 2, side);
    const [edge, fold, flat] = [hump(fromCorner, 3), hump(fromCorner - 4.5, 1.3), plateau(6.5 - fromCorner, 3)];
    const across = (fromCorner - 5.5) / (side / 2 - 5.5);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const rise = Math.max(0, Math.min(across, rises[x]));
      const crease = rise > 0 ? hump(across - rises[x], 0.05) : 0;
      relief[at] += rise * (4.6 + 1.2 * ripple[x]) + 0.35 * crease + flat * beads[x] - 0.7 * (fold + flat) - 2.2;
      cavity[at] = Math.max(cavity[at], 0.6 * fold, flat * dirt[x]);
      exposure[at] += 0.24 * edge + 0.2 * (fold + crease) + 0.5 * flat * dirt[x];
    }
  };
  yield* rowByRow(0, height, drawRow);
  for (let corner = side / 2; corner < height; corner += side) {
    for (const way of [-1, 1]) yield addScrews(mask, corner + way * 2.3, 24);
  }
}

/** Writes a line of print, which repeats some times along the run, into a plane of a mask. */
function* addPrint(plane: Float32Array, middle: number, text: string, repeats: number, strength: number): Steps<void> {
  const fading = noiseLine(width, 24, 34);
  const pitch = width / repeats;
  yield* rowByRow(Math.floor(middle) - SIGN.height, Math.floor(middle + SIGN.height) + 1, (y) => {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const ink = strength * Math.min(1, 0.35 + 1.4 * fading[x]) * stamped(text, (x % pitch) - pitch / 2, y - middle);
      plane[at] = Math.max(plane[at], ink);
    }
  });
}

/** Extruded plastic has the maker's print down each side, and the faint lines of its die. */
function* addExtrusion({ relief, cavity, exposure, height }: Mask): Steps<void> {
  const lines = noiseLine(height, 20, 35);
  yield* rowByRow(0, height, (y) => {
    const line = lines[y] - 0.5;
    for (let at = y * width; at < (y + 1) * width; at++) {
      relief[at] += 0.3 * line;
      exposure[at] += 0.12 * line + 0.08;
    }
  });
  yield* addPrint(cavity, 0.3 * height, '110 X 8  H-1001 II  0810-18  IXI 0', 3, 1);
  yield* addPrint(cavity, 0.72 * height, 'HI 80-X  1801 II 0  110 X 8', 4, 1);
}

/** Draws what goes round in a helix, which makes some turns along the mask and has some starts round it. */
function* addHelix(mask: Mask, turns: number, starts: number, draw: (at: number, phase: number) => void): Steps<void> {
  yield* rowByRow(0, mask.height, (y) => {
    for (let x = 0; x < width; x++) draw(y * width + x, ((x * turns) / width + (y * starts) / mask.height) % 1);
  });
}

/** A hose has a wire wound under its cover. Dirt lies between the turns, and the tape that cured it has left a mark. */
function* addRibs(mask: Mask): Steps<void> {
  const { relief, cavity, exposure } = mask;
  yield* addHelix(mask, 160, 1, (at, phase) => {
    const valley = hump(phase - 0.5, 0.36);
    relief[at] += 0.5 - 1.1 * valley;
    cavity[at] = 0.55 * valley;
    exposure[at] += 0.12 + 0.1 * valley;
  });
  yield* addHelix(mask, 14, 1, (at, phase) => (exposure[at] += 0.16 * hump(phase - 0.5, 0.3)));
}

/** A cable's twisted cores show through its sheath, which is printed in silver. */
function* addLay(mask: Mask): Steps<void> {
  const { relief, cavity, exposure } = mask;
  yield* addHelix(mask, 90, 4, (at, phase) => {
    const valley = hump(phase - 0.5, 0.4);
    relief[at] += 0.2 - 0.42 * valley;
    cavity[at] = 0.4 * valley;
    exposure[at] += 0.2 - 0.1 * valley;
  });
  mask.bare = new Float32Array(relief.length);
  yield* addPrint(mask.bare, 0.33 * mask.height, 'H08-I 1X10', 6, 0.7);
  yield* addPrint(mask.bare, 0.67 * mask.height, '1801 XH-8', 5, 0.7);
}

/** A tray's rail has a row of slots in its web, between two pressed ribs. */
function* addSlots({ relief, cavity, exposure, height }: Mask): Steps<void> {
  const pastEnds = columns((x) => Math.max(0, fromMark(x, width / 32) - 5));
  const half = (RAIL_WEB_SHARE * height) / 2;
  const drawRow = (y: number): void => {
    const fromMiddle = fromMark(y + 0.5 - height / 4, height / 2);
    const rib = 1.4 * hump(fromMiddle - 0.58 * half, 3.2);
    const corner = Math.max(hump(fromMiddle - half, 5), 0.6 * hump(fromMiddle - 0.4 * half, 2));
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const past = fromMiddle < 7 ? Math.hypot(pastEnds[x], fromMiddle) - 2.4 : Infinity;
      const slot = plateau(past, 1.2);
      relief[at] += rib - 1.5 * slot;
      cavity[at] = Math.max(slot, 0.45 * corner);
      exposure[at] += 0.3 * Math.max(corner, plateau(past - 1.5, 3));
    }
  };
  yield* rowByRow(0, height, drawRow);
}

/** A conduit's shell is in plates, each with a grille and screws. Its lines of light lie in channels between them. */
function* addPlates(mask: Mask): Steps<void> {
  const { relief, cavity, exposure, height } = mask;
  const fromEnd = columns((x) => fromMark(x, width / 6));
  const gaps = fromEnd.map((at) => hump(at, 2.6));
  const grilles = fromEnd.map((at) => (at > 14 && at < 54 ? hump(fromMark(at - 2, 8), 3) : 0));
  yield* rowByRow(0, height, (y) => {
    const fromLight = fromMark(y + 0.5 - height / 8, height / 4);
    const [land, lip, band] = [plateau(4.6 - fromLight, 2), hump(fromLight - 4.2, 1.5), plateau(10.5 - fromLight, 1.5)];
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const cut = Math.max(land * gaps[x], band * grilles[x]);
      relief[at] += 1.3 * land - 1.5 * cut;
      cavity[at] = Math.max(cut, 0.8 * lip);
      exposure[at] += 0.25 * Math.max(cut, lip);
    }
  });
  for (const share of [0.25, 0.5, 0.75]) addScrews(mask, share * height, 6);
}

interface SeamDesign {
  draw: (mask: Mask) => Steps<void>;
  /** The rows of its mask. */
  height: number;
  /** Whether it has a second mask, with the stain of a joint. */
  joints: boolean;
}

export type DrawnSeam = Seam | 'panels' | 'slots' | 'lay';
export type RunSeam = DrawnSeam | 'none';

export const SEAMS: Record<DrawnSeam, SeamDesign> = {
  weld: { draw: addWeldSeam, height: 128, joints: true },
  lap: { draw: addLaps, height: 128, joints: true },
  print: { draw: addExtrusion, height: 128, joints: true },
  panels: { draw: addPanels, height: 256, joints: true },
  ribs: { draw: addRibs, height: 64, joints: false },
  lay: { draw: addLay, height: 32, joints: false },
  slots: { draw: addSlots, height: 128, joints: false },
  plates: { draw: addPlates, height: 128, joints: false },
};
