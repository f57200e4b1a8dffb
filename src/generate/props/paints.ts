import type { Vec3 } from '../../math/vec3.js';
import { finish } from '../finish.js';

export const OAK = finish('grain', '#a57a4e');
export const WALNUT = finish('grain', '#7d563a');
export const PINE = finish('grain', '#c9a670');
export const BARK = finish('grain', '#6a5544');
export const STONE = finish('rock', '#b5ada0');
export const DARK_STONE = finish('rock', '#858079');
export const SOIL = finish('rock', '#463528');
export const CLAY = finish('rock', '#b86a44');
export const IRON = finish('worn', '#484a50');
export const BRASS = finish('worn', '#d0a548');
export const COPPER = finish('worn', '#b97c58');
export const LINEN = finish('cloth', '#ebe2cd');
export const SACKING = finish('cloth', '#bfa578');
export const CRIMSON = finish('cloth', '#9c2f30');
export const NAVY = finish('cloth', '#3d5680');
export const MOSS = finish('cloth', '#56733f');
export const GOLD = finish('cloth', '#d2a548');
export const LEAVES = ['#4f8a3f', '#649c48', '#3f7740'].map((hex) => finish('rock', hex));
export const WATER = finish('plaster', '#4a9cc4');
export const RIPPLE = finish('plain', '#86c4e0');
export const SPRAY = finish('plain', '#aee2fa');

export const STEEL = finish('worn', '#aab1b8');
export const DARK_STEEL = finish('worn', '#596069');
export const CONCRETE = finish('rock', '#a7a7a2');
export const CREAM = finish('worn', '#d9d5c3');
export const GREY = finish('worn', '#9aa6a8');
export const BLUE = finish('worn', '#356fa8');
export const GREEN = finish('worn', '#4b8568');
export const RED = finish('worn', '#b5382c');
export const ORANGE = finish('worn', '#d9782a');
export const YELLOW = finish('worn', '#e6b72c');
export const CARDBOARD = finish('worn', '#bb9563');
export const BLACK = finish('plain', '#1d1e21');
export const WHITE = finish('plain', '#f1efe8');

export const FLAME = finish('glow', '#ff8a24');
export const FLAMES = ['#ffb53c', '#ff8a24', '#ff6a1c'].map((hex) => finish('glow', hex));
export const FLAME_CORE = finish('glow', '#ffe9a0');
export const WARM_GLASS = finish('glow', '#fff6dc');
export const COOL_GLASS = finish('glow', '#f0f8ff');
export const SCREEN = finish('glow', '#12404a');
export const TRACE = finish('glow', '#66f0d8');
export const SIGNALS = ['#58f07a', '#ffb630', '#58f07a', '#ff4a3a'].map((hex) => finish('glow', hex));

/** The colours of light: linear, at a strength of 1. */
export const FIRELIGHT: Vec3 = [1, 0.6, 0.28];
export const TUNGSTEN: Vec3 = [1, 0.8, 0.54];
export const DAYLIGHT: Vec3 = [0.9, 0.97, 1];
export const MOONLIGHT: Vec3 = [0.4, 0.62, 1];
export const SCREENLIGHT: Vec3 = [0.25, 0.9, 0.85];
