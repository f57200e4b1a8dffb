import { clamp } from '../math/scalar.js';
import { Assembly, type Jig } from './assembly.js';
import type { Layout } from './layout.js';
import type { Marks } from './marks.js';
import { neighbour, type Run, type RunSpan } from './run.js';

/** How far a jacket's end cap and bands stand out, in jacket diameters. */
const CAP_SWELL = 1.04;
const BAND_SWELL = 1.025;
/** The angle between the seams of a bent jacket. */
const SEAM_ANGLE = Math.PI / 8;

export const bandSpacing = ({ size }: Run): number => Math.max(0.6, 1.5 * size);

/** The length that a jacket needs to stop short of a fitting. 0 for a bare pipe. */
export const jacketStop = ({ jacketed, pipe, size }: Run): number => (jacketed ? 0.3 * pipe.diameter + 0.25 * size : 0);

/**
 * Stops a round jacket short of a fitting that reaches to `z`: draws the bare pipe from `from`, then the jacket's cap.
 * Returns where the run takes over again, which is `from` for a bare pipe.
 */
export function stopJacket(jig: Jig, run: Run, from: number, z: number): number {
  if (!run.jacketed) return from;
  const { pipe, palette, size } = run;
  const end = z + jacketStop(run);
  const capLength = 0.25 * size;
  jig.stack('rod', palette.body, pipe.diameter, from, end - capLength / 2);
  jig.stack('cover-plate', palette.skin, CAP_SWELL * size, end, end - capLength);
  jig.trim('pleats');
  return end - capLength / 10;
}

/** Half the width of a strap. */
export const bandHalf = ({ size }: Run): number => clamp(0.055 * size, 0.001, 0.03);

function band(run: Run, span: RunSpan, along: number, half: number): Assembly {
  const { section, palette, size } = run;
  const assembly = new Assembly(run, 'jacket band', span, along, half);
  const jig = assembly.jig();
  if (section.round) {
    jig.stack('cylinder', palette.hardware, BAND_SWELL * size, -half, half);
    jig.encloseInCylinder();
  } else {
    const swell = 0.01 * size;
    jig.put('box', palette.hardware, [0, 0, 0], [section.width + swell, section.height + swell, 2 * half]);
    jig.encloseInBox();
  }
  return assembly;
}

/** Straps along the straights, and the seams of the segments that make a bent jacket. */
export function fitJacketBands(layout: Layout, marks: Marks): void {
  const { run } = layout;
  if (!run.jacketed) return;
  const half = bandHalf(run);
  for (const span of run.spans) {
    const [before, after] = [neighbour(run, span, -1), neighbour(run, span, 1)];
    // On a bend that ends the run, the seams would close in on its open mouth.
    if (!span.bend || !run.section.round || !before || !after) continue;
    const count = Math.ceil(span.bend.angle / SEAM_ANGLE - 0.1);
    for (let seam = 0; seam <= count; seam++) {
      const assembly = band(run, span, (span.length * seam) / Math.max(1, count), half / 2);
      if (seam === 0) assembly.hosts.push(before);
      if (seam === count) assembly.hosts.push(after);
      layout.fit(assembly);
    }
  }
  for (const { span, along } of marks.every(bandSpacing(run), 0)) {
    if (layout.isFree(span, [along - 6 * half, along + 6 * half])) layout.fit(band(run, span, along, half));
  }
}
