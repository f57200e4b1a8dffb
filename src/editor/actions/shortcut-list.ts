import type { Navigation } from '../state.js';
import { ACTIONS, MENUS } from './action-table.js';

export interface ShortcutGroup {
  title: string;
  shortcuts: { label: string; keys: readonly string[] }[];
}

const ORBIT_AND_PAN: Record<Navigation, Record<string, string>> = {
  unreal: { Orbit: 'Alt+left drag', Pan: 'Middle drag' },
  blender: { Orbit: 'Middle drag', Pan: 'Shift+middle drag' },
  trackpad: { Orbit: 'Two fingers', Pan: 'Shift+two fingers' },
};

/** What the mouse does in the viewport, and then the keys of each menu. */
export function shortcutList(navigation: Navigation): ShortcutGroup[] {
  const mouse = {
    Look: 'Right drag',
    'Fly, while looking': 'W A S D Q E',
    ...ORBIT_AND_PAN[navigation],
    Zoom: navigation === 'trackpad' ? 'Pinch' : 'Wheel',
    'Add to the selection': 'Shift+click',
    'Invert snapping': 'Ctrl+drag',
    'Quick settings': 'Tab',
  };
  const menus = Object.entries(MENUS).map(([title, groups]) => ({
    title,
    shortcuts: groups.flat().flatMap((id) => {
      const { label, keys } = ACTIONS[id];
      return keys ? { label: label.replace('…', ''), keys } : [];
    }),
  }));
  return [
    { title: 'Viewport', shortcuts: Object.entries(mouse).map(([label, keys]) => ({ label, keys: [keys] })) },
    ...menus,
  ];
}
