import type { Decal } from '../dress/piece.js';
import { GRAINS } from '../parts/surfaces.js';
import { CHARTS, type Chart } from './charts.js';
import { maskNamed } from './masks.js';
import { Painter } from './paint-sheet.js';
import { SHADING_FIELDS, type ShadingInputs } from './shading-inputs.js';
import { SHEET_WIDTH, type Sheet } from './sheet-layout.js';
import type { Form } from './tile-fit.js';

const FORMS: Form[] = [
  { mask: 'joint weld', width: SHEET_WIDTH, height: 64, wraps: true },
  { mask: 'bolts-8', width: 256, height: 128, wraps: false, chart: 'bolts-8' },
];

function paintOne(form: Form, grain: number, decal?: Decal): void {
  const inputs = { ...Object.fromEntries(SHADING_FIELDS.map((field) => [field, 0.5])), grain } as ShadingInputs;
  const kind = decal ? 'decals' : 'surfaces';
  const sheet: Sheet = { kind, index: 0, tiles: [], looks: new Set(), height: 128, detail: 1 };
  sheet.tiles.push({ key: '', finish: '', inputs, decal, form, sheet, x: 0, y: 0 });
  new Painter().paint(sheet);
}

/** Paints a few small tiles, which makes the patterns and masks that nearly every bake needs. */
export function warmUpPainting(): void {
  FORMS.forEach((form, i) => paintOne(form, i % GRAINS.length));
  for (const chart of Object.keys(CHARTS) as Chart[]) maskNamed(chart);
  paintOne({ mask: 'even', width: 128, height: 128, wraps: false }, 0, { kind: 'dial' });
}
