import type { ShadingInputs } from './shading-inputs.js';

/**
 * The operations that the shading formulas use. One implementation paints the bake's textures and another builds the
 * live node material, so the two always agree.
 */
export interface Arithmetic<Value> {
  add(a: Value | number, b: Value | number): Value;
  subtract(a: Value | number, b: Value | number): Value;
  multiply(a: Value | number, b: Value | number): Value;
  mix(from: Value | number, to: Value | number, fraction: Value): Value;
  smoothstep(from: Value | number, to: Value | number, value: Value): Value;
  cos(radians: Value): Value;
}

export const NUMBERS: Arithmetic<number> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  mix: (from, to, fraction) => from + (to - from) * fraction,
  smoothstep(from, to, value) {
    if (value <= from) return 0;
    if (value >= to) return 1;
    const fraction = (value - from) / (to - from);
    return fraction * fraction * (3 - 2 * fraction);
  },
  cos: Math.cos,
};

/** The linear base colour, roughness and metalness at a point. */
export interface PbrValues<Value> {
  red: Value;
  green: Value;
  blue: Value;
  roughness: Value;
  metalness: Value;
}

/** How much the patterns and the mask's exposure each add to the damp at a point. Damp lies in the tone's pits. */
export const DAMP = { base: 0.223, patches: 0.9, tone: -0.24, exposure: 0.72 };
/** How damp a point must be to stain, at no wear and at full wear. */
const THRESHOLD = { unworn: 1.04, worn: 0.46 };
/** The colour multiplier of the discoloured halo round a stain. */
const SEEPAGE = { red: 0.56, green: 0.43, blue: 0.32 };
/** The film that settles long before a stain: how much it hides at the least and most wear, and its linear colour. */
const DIRT = { least: 0.5, most: 0.8, red: 0.062, green: 0.052, blue: 0.04 };
const STAIN_ROUGHNESS = { pit: 0.68, scale: 0.98 };
/** Heights in units: of a blister, of the step down where a coat has flaked, and of the scale in the flake. */
const RELIEF = { blister: 0.2, flake: -0.32, scale: 1.5 };
/** The share of a crevice's occlusion that also darkens its colour, as the dirt in it would. */
export const CAVITY_DIRT = 0.75;

/** The linear colour, roughness and metalness of a bolt that is drawn and not modelled. */
const BARE_STEEL: PbrValues<number> = { red: 0.4, green: 0.41, blue: 0.43, roughness: 0.5, metalness: 0.7 };

/** The share of its finish's wear that such a bolt has. With all of it, it would be lost in a rusty flange. */
const BARE_WEAR = 0.65;

/** A finish of which some share is bare steel. */
export function bared<Value>(m: Arithmetic<Value>, inputs: ShadingInputs<Value>, share: Value): ShadingInputs<Value> {
  const result = { ...inputs };
  result.wear = m.multiply(inputs.wear, m.mix(1, BARE_WEAR, share));
  for (const key of Object.keys(BARE_STEEL) as (keyof PbrValues<Value>)[])
    result[key] = m.mix(inputs[key], BARE_STEEL[key], share);
  return result;
}

/** How far a point is past the point of staining; negative where it is still clean. */
export const stainDepth = <Value>(m: Arithmetic<Value>, wear: Value, damp: Value): Value =>
  m.subtract(damp, m.mix(THRESHOLD.unworn, THRESHOLD.worn, wear));

/** How far wear has gone at a point, each from 0 to 1. */
export interface Wear<Value> {
  dirt: Value;
  seepage: Value;
  stain: Value;
  /** The part of the stain that is a crust. There, the fine texture is the `tone` pattern and not the grain. */
  crust: Value;
  age: Value;
  blister: Value;
}

export function wearAt<Value>(m: Arithmetic<Value>, inputs: ShadingInputs<Value>, depth: Value): Wear<Value> {
  const isWorn = m.smoothstep(0, 0.1, inputs.wear);
  const isCrust = m.smoothstep(0.6, 1, inputs.stainCover);
  const stain = m.multiply(m.smoothstep(0, m.mix(0.3, 0.03, isCrust), depth), m.multiply(isWorn, inputs.stainCover));
  return {
    dirt: m.multiply(m.smoothstep(-0.56, -0.08, depth), m.multiply(isWorn, m.mix(DIRT.least, DIRT.most, inputs.wear))),
    seepage: m.multiply(m.smoothstep(-0.17, 0.04, depth), m.multiply(isWorn, m.mix(0.35, 1, isCrust))),
    stain,
    crust: m.multiply(stain, isCrust),
    age: m.smoothstep(0, 0.17, depth),
    blister: m.multiply(m.smoothstep(-0.07, 0, depth), m.multiply(isWorn, isCrust)),
  };
}

/** `texture` is the fine texture at the point, from 0 to 1. */
export function shade<Value>(
  m: Arithmetic<Value>,
  inputs: ShadingInputs<Value>,
  { dirt, seepage, stain, age }: Wear<Value>,
  texture: Value,
): PbrValues<Value> {
  // Fresh rust at a patch's edge is bright; the old scale in its middle is dark.
  const freshness = m.multiply(m.smoothstep(0.1, 0.95, texture), m.mix(0.95, 0.42, age));
  const grain = m.subtract(texture, 0.5);
  const tint = m.add(1, m.multiply(grain, inputs.grainTint));
  const coat = (own: Value, film: number, halo: number): Value =>
    m.multiply(m.mix(m.multiply(own, tint), film, dirt), m.mix(1, halo, seepage));
  const red = coat(inputs.red, DIRT.red, SEEPAGE.red);
  const green = coat(inputs.green, DIRT.green, SEEPAGE.green);
  const blue = coat(inputs.blue, DIRT.blue, SEEPAGE.blue);
  const dulled = m.add(m.multiply(seepage, 0.1), m.multiply(dirt, 0.42));
  const roughness = m.add(m.add(inputs.roughness, m.multiply(grain, inputs.grainRoughness)), dulled);
  return {
    red: m.mix(red, m.multiply(inputs.stainRed, m.mix(0.16, 1.8, freshness)), stain),
    green: m.mix(green, m.multiply(inputs.stainGreen, m.mix(0.27, 1.55, freshness)), stain),
    blue: m.mix(blue, m.multiply(inputs.stainBlue, m.mix(0.45, 1.1, freshness)), stain),
    roughness: m.mix(roughness, m.mix(STAIN_ROUGHNESS.pit, STAIN_ROUGHNESS.scale, texture), stain),
    metalness: m.mix(inputs.metalness, 0, stain),
  };
}

/** The height of a point in units, before the mask's relief. It is linear in `texture`. */
export function heightAt<Value>(
  m: Arithmetic<Value>,
  inputs: ShadingInputs<Value>,
  { crust, blister }: Wear<Value>,
  texture: Value,
): Value {
  const level = m.mix(m.multiply(blister, RELIEF.blister), RELIEF.flake, crust);
  return m.add(level, m.multiply(m.subtract(texture, 0.5), m.mix(inputs.grainRelief, RELIEF.scale, crust)));
}

/** A pattern does not meet itself round a pipe, so from this share of the way round it fades into its own start. */
export const WRAP_FADE_FROM = 0.7;

/** Metres between pulses of glow. */
export const GLOW_PERIOD = 2;
const GLOW_BETWEEN_PULSES = 0.22;
/** How far the heart of a pulse burns toward white. */
const PULSE_WHITENESS = 0.3;

const GLOW_LINES = 4;

/** The light that a point gives off. `phase` counts pulses along the run, and `around` goes from 0 to 1 round it. */
export function glow<Value>(m: Arithmetic<Value>, inputs: ShadingInputs<Value>, around: Value, phase: Value): Value[] {
  const lines = m.smoothstep(0.72, 0.9, m.multiply(m.cos(m.multiply(around, 2 * Math.PI * GLOW_LINES)), -1));
  const wave = m.mix(0.5, 1, m.cos(m.multiply(phase, 2 * Math.PI)));
  const pulse = m.multiply(m.multiply(wave, wave), wave);
  const strength = m.multiply(m.mix(lines, 1, inputs.glowAllOver), m.mix(GLOW_BETWEEN_PULSES, 1, pulse));
  const isLit = m.smoothstep(0, 1, m.add(m.add(inputs.glowRed, inputs.glowGreen), inputs.glowBlue));
  const whiteness = m.multiply(m.multiply(m.multiply(pulse, pulse), PULSE_WHITENESS), isLit);
  return [inputs.glowRed, inputs.glowGreen, inputs.glowBlue].map((color) =>
    m.multiply(m.mix(color, 1, whiteness), strength),
  );
}
