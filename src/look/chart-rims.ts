// The rims of charts. Each draws one texel, `across` rows from the middle of a rim that is `width` rows wide.
import { addCrevice, addEdge, turnsAt } from './chart-layout.js';
import { fromMark, hump, plateau, type Mask } from './mask.js';
import { hash } from './noise.js';
import { stamped } from './stamp.js';

export type Rim = (mask: Mask, at: number, x: number, across: number, width: number) => void;

/** From 0 in the middle of each of some marks that go round a part, to 1 halfway between two. */
const betweenMarks = (x: number, count: number): number => 2 * fromMark(turnsAt(x) * count, 1);

export const bevel: Rim = (mask, at, _, across, width) => addEdge(mask, at, width / 2 - Math.abs(across));

/** Two flanges that meet. */
export const groove: Rim = (mask, at, x, across, width) => {
  bevel(mask, at, x, across, width);
  mask.relief[at] -= 1.6 * hump(across, 1.9);
  addCrevice(mask, at, Math.max(Math.sqrt(hump(across, 1.6)), 0.3 * hump(across, 6)));
};

/** Bolts that go through a flange, which hides their middle half. Dirt lies where they come out. */
export const nuts: Rim = (mask, at, _, across, width) => {
  const out = Math.abs(across) / width;
  mask.relief[at] -= 0.8 * plateau(0.39 - out, 0.08);
  addCrevice(mask, at, 0.2 + 0.7 * hump(out - 0.24, 0.13));
};

/** Each pass of the torch leaves a crescent. */
export const ripples: Rim = (mask, at, x, across) => {
  const along = (x + 0.035 * across * across) / 4.5;
  const size = 0.3 + 0.4 * hash(Math.floor(along), 0, 80);
  mask.relief[at] = hump(across, 13) * (1.6 + size * Math.sin(2 * Math.PI * along));
  addCrevice(mask, at, 0.5 * hump(Math.abs(across) - 8, 4));
};

/** A neck stands on a flange, and dirt lies in that corner. */
export const neck: Rim = (mask, at, _, across, width) =>
  addCrevice(mask, at, 0.3 + 0.5 * hump(Math.max(0, across + width / 2), width));

/** A valve's body is dirty where it meets its flanges. Its mould leaves a parting line, and a mark on each side. */
export const casting: Rim = (mask, at, x, across, width) => {
  const fromEnd = Math.max(0, width / 2 - Math.abs(across));
  const fromSide = 97 * (((2 * turnsAt(x) + 1) % 1) - 0.5);
  const parting = hump(48.5 - Math.abs(fromSide), 1.8);
  const frame = Math.max(Math.abs(across) - 14, Math.abs(fromSide) - 8);
  const raised = Math.max(hump(frame, 1.5), stamped('8H0', across / 1.8, fromSide / 1.8));
  mask.relief[at] += 0.7 * parting + 0.9 * raised + 1.3 * hump(fromEnd - 9, 3.5);
  mask.exposure[at] += 0.2 * parting + 0.1 * hump(fromEnd - 9, 2);
  const dirt = Math.max(0.62 * hump(fromEnd, 0.4 * width), 0.5 * plateau(frame - 1, 3) * (1 - raised));
  addCrevice(mask, at, Math.max(dirt, 0.6 * hump(fromEnd - 5, 2.5)));
};

/** A moulded coupling: a rolled lip at each end, a stop in the middle, and ribs and a mark between them. */
export const socket: Rim = (mask, at, x, across, width) => {
  const [fromMiddle, fromEnd] = [Math.abs(across), width / 2 - Math.abs(across)];
  const bands = Math.max(plateau(fromEnd - 10, 3.5), plateau(fromMiddle - 3.5, 3));
  const rib = hump(16 * betweenMarks(x, 6), 2.6);
  const mark = stamped('110', 194 * (fromMark(turnsAt(x) + 0.25, 0.5) - 0.083) * 0.7, (across - 17) / 2.2);
  const raised = Math.max(bands, 0.7 * rib, 0.35 * mark);
  const corner = Math.max(hump(fromEnd - 12, 5), hump(fromMiddle - 5.5, 5), 0.7 * hump(16 * betweenMarks(x, 6), 6));
  mask.relief[at] += 2.4 * raised;
  addEdge(mask, at, fromEnd / 2);
  mask.exposure[at] -= 0.2;
  addCrevice(mask, at, Math.max(0.62 * corner * Math.max(0, 1 - 1.3 * raised), 0.3 * mark, 0.55 * plateau(fromEnd, 2)));
};

/** Solder has run out of each end, and the torch has darkened the metal beside it. */
export const solder: Rim = (mask, at, x, across, width) => {
  const fromEnd = width / 2 - Math.abs(across);
  const wave = (count: number): number => Math.sin(2 * Math.PI * count * turnsAt(x) + Math.sign(across));
  const reach = 4 + 1.3 * wave(2) + 0.9 * wave(5) + 4 * Math.max(0, wave(3)) ** 8;
  const tinned = plateau(fromEnd - reach, 1.5);
  mask.bare![at] = tinned;
  mask.relief[at] += 0.5 * tinned + 1.2 * hump(fromEnd - 11, 4);
  addEdge(mask, at, fromEnd / 1.5);
  mask.exposure[at] -= 0.5 * tinned;
  mask.cavity[at] = 0.55 * hump(fromEnd - reach, 8) * (1 - tinned);
};

/** The sleeve of a hose's coupling, with the dents of the dies that crimped it. */
export const ferrule: Rim = (mask, at, x, across, width) => {
  const fromEnd = width / 2 - Math.abs(across);
  const outside = Math.max(12 * betweenMarks(x, 8) - 7.5, 0.6 * (17 - fromEnd), 0.6 * (4 - Math.abs(across)));
  const ring = hump(fromEnd - 10, 3);
  mask.relief[at] -= 1.8 * plateau(outside, 3) + 1.5 * ring;
  addEdge(mask, at, fromEnd / 2.5);
  mask.exposure[at] -= 0.15;
  addCrevice(mask, at, Math.max(0.7 * hump(outside + 1, 2.4), 0.25 * plateau(outside, 2), ring));
};

/** A cable's plug, from its socket outward: a steel ring, a knurled grip, and the ribs that relieve the strain. */
export const plug: Rim = (mask, at, x, across, width) => {
  const along = across + width / 2;
  const ring = plateau(along - 0.14 * width, 2);
  const ribbed = plateau(0.46 * width - along, 2);
  const knurl = (1 - ring) * (1 - ribbed) * hump(betweenMarks(x, 16), 0.7);
  const slot = ribbed * hump(fromMark(along - 0.46 * width, 0.135 * width), 0.04 * width);
  const gap = hump(along - 0.15 * width, 2.5);
  mask.bare![at] = Math.max(ring, hump(along - 0.42 * width, 2.4));
  mask.relief[at] -= 1.3 * knurl + 3 * slot + 2 * gap;
  mask.cavity[at] = Math.max(0.7 * knurl, slot, gap);
  mask.exposure[at] += 0.25 * ribbed * (1 - slot) - 0.25 * ring;
};

/** The cone that closes a jacket is gathered into pleats, and has a swaged bead where it laps the sheet. */
export const pleats: Rim = (mask, at, x, across, width) => {
  const along = across + width / 2;
  const pleat = betweenMarks(x, 32) * plateau(0.3 * width - along, 3);
  mask.relief[at] += 1.5 * pleat + 1.5 * hump(along - 0.14 * width, 2.4);
  mask.exposure[at] -= 0.15;
  addCrevice(
    mask,
    at,
    Math.max(0.5 * pleat ** 2, 0.6 * hump(along - 0.28 * width, 1.3), 0.8 * plateau(along - 0.4, 1)),
  );
};

/** Cooling slots, between two lands. */
export const vents: Rim = (mask, at, x, across, width) => {
  const slot = plateau(Math.max(6 * betweenMarks(x, 16) - 2.2, Math.abs(across) - 0.24 * width), 1.5);
  bevel(mask, at, x, across, width);
  mask.bare![at] = 0.8 * plateau(width / 2 - Math.abs(across) - 1.8, 1.2);
  mask.relief[at] -= 1.8 * slot;
  mask.cavity[at] = slot;
};
