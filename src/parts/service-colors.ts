import type { Service } from '../project/dress-settings.js';

export const [WHITE, BLACK, YELLOW, RED] = ['#f4f4f0', '#141414', '#f6c700', '#bd1e24'];
const WATER = { ground: '#007256', ink: WHITE };
const FLAMMABLE = { ground: YELLOW, ink: BLACK };
const FIRE_QUENCHING = { ground: RED, ink: WHITE };

/** ASME A13.1 schemes. Steam, nitrogen, sewer and reclaimed water take its four user-defined ones. */
export const SERVICE_COLORS: Record<Service, { ground: string; ink: string }> = {
  water: WATER,
  steam: { ground: '#808080', ink: WHITE },
  gas: FLAMMABLE,
  oil: { ground: '#6b4226', ink: WHITE },
  'fire-water': FIRE_QUENCHING,
  air: { ground: '#0067a7', ink: WHITE },
  'chilled-water': WATER,
  'hot-water': WATER,
  nitrogen: { ground: BLACK, ink: WHITE },
  fuel: FLAMMABLE,
  sewer: { ground: WHITE, ink: BLACK },
  sprinkler: FIRE_QUENCHING,
  chemical: { ground: '#e97600', ink: BLACK },
  'reclaimed-water': { ground: '#964f8e', ink: WHITE },
};
