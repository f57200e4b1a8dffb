import { clamp } from '../math/scalar.js';
import { blended, hexBytes, packedColor, wordsOf, type Picture } from './color.js';

/** A closed polygon as x, y pairs. */
export type Contour = readonly number[];

/** The scan lines in each row of pixels. Horizontal coverage is exact. */
const SCANS = 4;

/**
 * Adds an edge, in pixels, to the changes of cover along each row. A running sum of a row then gives the share of each
 * pixel that lies inside. `changes` has two spare columns.
 */
function addEdge(changes: Float32Array, width: number, fromX: number, fromY: number, toX: number, toY: number): void {
  const slope = (toX - fromX) / (toY - fromY);
  const winding = Math.sign(toY - fromY) / SCANS;
  const end = Math.min((changes.length / (width + 2)) * SCANS, Math.round(Math.max(fromY, toY)));
  for (let scan = Math.max(0, Math.round(Math.min(fromY, toY))); scan < end; scan++) {
    const x = Math.min(width, Math.max(0, fromX + slope * (scan + 0.5 - fromY)));
    const at = Math.floor(scan / SCANS) * (width + 2) + (x | 0);
    changes[at] += winding * (1 - (x % 1));
    changes[at + 1] += winding * (x % 1);
  }
}

/** Inks the pixels from `at` to `end`, whose changes lie `offset` further on. */
function inkRow(words: Int32Array, changes: Float32Array, at: number, end: number, offset: number, ink: number): void {
  for (let sum = 0; at < end; at++) {
    sum += changes[at + offset];
    const cover = (Math.abs(sum) * 256 + 0.5) | 0;
    if (cover !== 0) words[at] = cover >= 256 ? ink : blended(words[at], ink, cover);
  }
}

/** The pixels along X (axis 0) or Y that some contours reach, from the first to before the last. */
function reachOf(contours: readonly Contour[], axis: number, scale: number, size: number): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const contour of contours) {
    for (let i = axis; i < contour.length; i += 2) {
      if (contour[i] < low) low = contour[i];
      if (contour[i] > high) high = contour[i];
    }
  }
  return [clamp(Math.floor(low * scale), 0, size), clamp(Math.ceil(high * scale), 0, size)];
}

/** Fills a polygon with a colour, anti-aliased, by the non-zero winding rule. */
export type Fill = (contours: readonly Contour[], color: string) => void;

/** Returns a `Fill` for a picture, in coordinates that run from (0, 0) at the top left to (`aspect`, 1). */
export function fillOn(picture: Picture, aspect: number): Fill {
  const { width, height } = picture;
  const [words, changes] = [wordsOf(picture), new Float32Array((width + 2) * height)];
  const [scaleX, scaleY] = [width / aspect, height * SCANS];
  return (contours, color) => {
    for (const contour of contours) {
      for (let i = 0; i < contour.length; i += 2) {
        const to = (i + 2) % contour.length;
        addEdge(
          changes,
          width,
          contour[i] * scaleX,
          contour[i + 1] * scaleY,
          contour[to] * scaleX,
          contour[to + 1] * scaleY,
        );
      }
    }
    const [red, green, blue] = hexBytes(color);
    const ink = packedColor(red, green, blue);
    const [left, right] = reachOf(contours, 0, scaleX, width);
    const [top, bottom] = reachOf(contours, 1, height, height);
    for (let y = top; y < bottom; y++) inkRow(words, changes, y * width + left, y * width + right, 2 * y, ink);
    changes.fill(0, top * (width + 2), bottom * (width + 2));
  };
}

// prettier-ignore
export const rectangle = (left: number, top: number, right: number, bottom: number): Contour =>
  [left, top, right, top, right, bottom, left, bottom];
