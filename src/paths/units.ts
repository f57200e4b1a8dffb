export const UNIT_NAMES = {
  m: 'metres',
  cm: 'centimetres',
  mm: 'millimetres',
  km: 'kilometres',
  in: 'inches',
  ft: 'feet',
  'us-ft': 'US survey feet',
};
export type Unit = keyof typeof UNIT_NAMES;

export const METRES_IN: Record<Unit, number> = {
  m: 1,
  cm: 0.01,
  mm: 0.001,
  km: 1000,
  in: 0.0254,
  ft: 0.3048,
  'us-ft': 1200 / 3937,
};

export const DIAMETER_UNITS = ['m', 'cm', 'mm', 'in', 'ft'] as const satisfies Unit[];
export const COORDINATE_UNITS = [...DIAMETER_UNITS, 'us-ft', 'km', 'degrees'] as const;

const SPELLINGS: [Unit, RegExp][] = [
  ['m', /^(m|met(re|er)s?)$/],
  ['cm', /^(cm|centimet(re|er)s?)$/],
  ['mm', /^(mm|millimet(re|er)s?)$/],
  ['km', /^(km|kilomet(re|er)s?)$/],
  ['in', /^(in|inch|inches|"|''|″|”)$/],
  ['ft', /^(ft|foot|feet|'|′)$/],
  ['us-ft', /^(usft|ftus|us(survey)?f(oo|ee)t)$/],
];

export function unitNamed(word: string): Unit | undefined {
  const bare = word.toLowerCase().replace(/[\s_.-]/g, '');
  return SPELLINGS.find(([, spelling]) => spelling.test(bare))?.[0];
}
