// What the branches of each kind of main lead to.
import type { Pipe } from '../../project/pipe.js';
import type { Preset } from '../../project/presets.js';
import { SPRINKLERS } from '../lines.js';

export interface Outlet {
  /** A `drop` goes down a wall, a `range` carries sprinkler heads, and a `vent` is a short duct. */
  kind: 'drop' | 'range' | 'vent';
  title: string;
  look: Preset;
  /** For a drop: what it ends in, and how many metres above the floor. */
  fitting?: Pipe['endFitting'];
  height?: number;
}

/** A main's own finish, without its jacket. */
export const finishOf = ({ style, service, color, wear, valveType }: Pipe): Preset => ({
  style,
  service,
  color,
  wear,
  valveType,
});

export function outletOf(main: Pipe): Outlet {
  const { style, service, diameter, wear } = main;
  if (style === 'duct')
    return { kind: 'vent', title: 'vent', look: { style, width: 0.26, height: 0.2, wear, labelEvery: 0 } };
  if (style === 'tray') {
    const look: Preset = {
      style: 'painted',
      color: '#8d949c',
      service: 'nitrogen',
      diameter: 0.032,
      wear,
      flangeEvery: 0,
    };
    return { kind: 'drop', title: 'conduit', look, fitting: 'electrical-box', height: 1.25 };
  }
  if (service === 'fire-water' || service === 'sprinkler')
    return { kind: 'range', title: 'sprinkler range', look: SPRINKLERS.range };
  const look = (most: number): Preset => ({ ...finishOf(main), diameter: Math.min(diameter, most) });
  if (style === 'conduit')
    return { kind: 'drop', title: 'feed', look: look(0.05), fitting: 'electrical-box', height: 1.25 };
  if (service === 'water' || service === 'hot-water')
    return { kind: 'drop', title: 'tap', look: look(0.028), fitting: 'tap', height: 1.15 };
  if (service === 'gas' || service === 'air')
    return {
      kind: 'drop',
      title: 'outlet',
      look: { ...look(0.034), valveAtStart: true },
      fitting: 'cap',
      height: 1.15,
    };
  return { kind: 'drop', title: 'drain', look: { ...look(0.048), valveEvery: 0 }, fitting: 'floor-drain', height: 0 };
}
