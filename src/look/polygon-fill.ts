import { hexBytes, type Picture } from './color.js';

/** A closed polygon as x, y pairs. */
export type Contour = readonly number[];

/** The scan lines in each row of pixels. Horizontal coverage is exact. */
const SCANS = 4;

interface Crossing {
  x: number;
  winding: number;
}

function crossingsByScan(contours: readonly Contour[], scaleX: number, scaleY: number, scans: number): Crossing[][] {
  const crossings: Crossing[][] = [];
  for (const contour of contours) {
    for (let i = 0; i < contour.length; i += 2) {
      const next = (i + 2) % contour.length;
      const [fromX, fromY] = [contour[i] * scaleX, contour[i + 1] * scaleY];
      const [toX, toY] = [contour[next] * scaleX, contour[next + 1] * scaleY];
      const last = Math.min(scans, Math.round(Math.max(fromY, toY)));
      for (let scan = Math.max(0, Math.round(Math.min(fromY, toY))); scan < last; scan++) {
        const x = fromX + ((toX - fromX) * (scan + 0.5 - fromY)) / (toY - fromY);
        (crossings[scan] ??= []).push({ x, winding: Math.sign(toY - fromY) });
      }
    }
  }
  return crossings;
}

function addSpans(coverage: Float32Array, crossings: Crossing[]): void {
  let winding = 0;
  crossings
    .sort((a, b) => a.x - b.x)
    .forEach((crossing, i) => {
      winding += crossing.winding;
      if (winding === 0) return;
      const [from, to] = [Math.max(0, crossing.x), Math.min(coverage.length, crossings[i + 1].x)];
      for (let x = from | 0; x < to; x++) coverage[x] += (Math.min(to, x + 1) - Math.max(from, x)) / SCANS;
    });
}

/** Fills a polygon with a colour, anti-aliased, by the non-zero winding rule. */
export type Fill = (contours: readonly Contour[], color: string) => void;

/** Returns a `Fill` for a picture, in coordinates that run from (0, 0) at the top left to (`aspect`, 1). */
export function fillOn({ width, height, pixels }: Picture, aspect: number): Fill {
  const coverage = new Float32Array(width);
  return (contours, color) => {
    const ink = hexBytes(color);
    const crossings = crossingsByScan(contours, width / aspect, height * SCANS, height * SCANS);
    for (let y = 0; y < height; y++) {
      const scans = crossings.slice(y * SCANS, (y + 1) * SCANS).filter(Boolean);
      if (scans.length === 0) continue;
      coverage.fill(0);
      for (const scan of scans) addSpans(coverage, scan);
      for (let x = 0; x < width; x++) {
        if (coverage[x] === 0) continue;
        for (let channel = 0, at = (y * width + x) * 4; channel < 3; channel++, at++) {
          pixels[at] += Math.round((ink[channel] - pixels[at]) * coverage[x]);
        }
      }
    }
  };
}

// prettier-ignore
export const rectangle = (left: number, top: number, right: number, bottom: number): Contour =>
  [left, top, right, top, right, bottom, left, bottom];
