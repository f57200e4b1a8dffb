import font from '../../assets/font/capitals.json';
import type { Contour } from './polygon-fill.js';

const GLYPHS: Record<string, string | undefined> = font.glyphs;

/** An empty box, for a character that the font lacks. */
const MISSING = '140,15 0 125 0 125 200 15 200,35 20 35 180 105 180 105 20';
/** Extra space between letters, in capital heights. */
const TRACKING = 0.05;

/** The font's characters for one of the user's: itself, or else its plain form, as 2 for ₂ and G for Ǧ. */
function glyphsOf(character: string): string[] {
  const plain = character.normalize('NFKD').replace(/[\p{M}\p{Cf}]/gu, '');
  const shown = [character, character.toUpperCase()].find((form) => GLYPHS[form]) ?? plain.toUpperCase();
  return [...shown].map((each) => GLYPHS[each] ?? MISSING);
}

/** A line of capitals 1 high, with Y down and the origin at its middle. */
export interface Lettering {
  width: number;
  contours: Contour[];
}

export function letter(text: string): Lettering {
  const contours: number[][] = [];
  let pen = 0;
  for (const glyph of [...text.normalize('NFC').replace(/\s+/g, ' ').trim()].flatMap(glyphsOf)) {
    const [advance, ...outlines] = glyph.split(',');
    for (const outline of outlines) {
      const units = outline.split(' ').map((value) => Number(value) / font.capHeight);
      contours.push(units.map((value, i) => (i % 2 === 0 ? pen + value : 0.5 - value)));
    }
    pen += Number(advance) / font.capHeight + TRACKING;
  }
  const width = Math.max(0, pen - TRACKING);
  const centred = contours.map((contour) => contour.map((value, i) => (i % 2 ? value : value - width / 2)));
  // With `width` first, V8 would hold the width of every grid and picture as a fraction too, which slows their loops.
  return { contours: centred, width };
}

/** Sets lettering with its middle at a point. `narrowing` squeezes it sideways. */
export function place({ contours }: Lettering, x: number, y: number, height: number, narrowing = 1): Contour[] {
  return contours.map((contour) =>
    contour.map((value, i) => (i % 2 === 0 ? x + value * height * narrowing : y + value * height)),
  );
}
