import { Assembly } from './assembly.js';
import type { Layout } from './layout.js';
import type { Marks } from './marks.js';
import type { Run } from './run.js';

const BEAD_SPACING = 0.375;

/** 0 where there are no beads. */
export const beadSpacing = ({ shape, jacketed, size }: Run): number =>
  shape.section === 'box' && !jacketed ? BEAD_SPACING * Math.ceil(size) : 0;

/** The ribs rolled into a duct's sheet to stiffen it. */
export function fitDuctBeads(layout: Layout, marks: Marks): void {
  const { section, palette, size } = layout.run;
  const rise = 0.018 * Math.min(section.width, section.height);
  // Most of this length is sunk into the sheet.
  const half = 0.05 * size;
  for (const { span, along } of marks.every(beadSpacing(layout.run), 0.48)) {
    if (!layout.isFree(span, [along - 2 * half, along + 2 * half])) continue;
    const assembly = new Assembly(layout.run, undefined, span, along, half);
    const jig = assembly.jig();
    jig.put('bead', palette.body, [0, 0, 0], [section.width + 2 * rise, section.height + 2 * rise, 2 * half]);
    jig.encloseInBox();
    layout.fit(assembly);
  }
}
