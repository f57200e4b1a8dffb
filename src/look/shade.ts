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

/** The pattern values and wear masks at one point of a surface, each from 0 to 1. */
export interface SurfaceSample<Value> {
  patches: Value;
  tone: Value;
  cloud: Value;
  grain: Value;
  nearJoint: Value;
  underside: Value;
}

/** The linear base colour, roughness and metalness at a point. */
export interface PbrValues<Value> {
  red: Value;
  green: Value;
  blue: Value;
  roughness: Value;
  metalness: Value;
}

/** How exposed a point must be to rust, at no wear and at full wear. */
const THRESHOLD = { unworn: 1, worn: 0.38 };
const EXPOSURE = { patches: 0.66, cloud: 0.34, tone: 0.16, joint: 0.17, underside: 0.13 };
/** The colour multiplier of the discoloured halo round a stain. */
const SEEPAGE = { red: 0.62, green: 0.45, blue: 0.32 };
/** How much darker a surface gets long before it stains. */
const DIRT = 0.22;
const STAIN_ROUGHNESS = 0.88;

/** How far a point is past the point of staining; negative where it is still clean. */
function stainDepth<Value>(m: Arithmetic<Value>, inputs: ShadingInputs<Value>, point: SurfaceSample<Value>): Value {
  const noise = m.add(m.multiply(point.patches, EXPOSURE.patches), m.multiply(point.cloud, EXPOSURE.cloud));
  const pitting = m.multiply(m.subtract(point.tone, 0.5), EXPOSURE.tone);
  const joint = m.multiply(m.add(point.nearJoint, inputs.jointBias), EXPOSURE.joint);
  const exposure = m.add(m.add(noise, pitting), m.add(joint, m.multiply(point.underside, EXPOSURE.underside)));
  return m.subtract(exposure, m.mix(THRESHOLD.unworn, THRESHOLD.worn, inputs.wear));
}

export function shade<Value>(
  m: Arithmetic<Value>,
  inputs: ShadingInputs<Value>,
  point: SurfaceSample<Value>,
): PbrValues<Value> {
  const depth = stainDepth(m, inputs, point);
  const isWorn = m.smoothstep(0, 0.1, inputs.wear);
  const crust = m.smoothstep(0.5, 1, inputs.stainCover);
  const seepage = m.multiply(m.smoothstep(-0.22, 0.04, depth), m.multiply(isWorn, m.mix(0.35, 1, crust)));
  const stain = m.multiply(m.smoothstep(0, m.mix(0.3, 0.035, crust), depth), m.multiply(isWorn, inputs.stainCover));

  // Fresh rust at a patch's edge is bright; the old scale in its middle is dark.
  const freshness = m.multiply(m.smoothstep(0.1, 0.95, point.tone), m.mix(1.15, 0.35, m.smoothstep(0.02, 0.26, depth)));
  const grain = m.subtract(point.grain, 0.5);
  const dirt = m.multiply(m.smoothstep(-0.5, 0, depth), m.multiply(isWorn, DIRT));
  const tint = m.subtract(m.add(1, m.multiply(grain, inputs.grainTint)), dirt);
  const red = m.multiply(m.multiply(inputs.red, tint), m.mix(1, SEEPAGE.red, seepage));
  const green = m.multiply(m.multiply(inputs.green, tint), m.mix(1, SEEPAGE.green, seepage));
  const blue = m.multiply(m.multiply(inputs.blue, tint), m.mix(1, SEEPAGE.blue, seepage));
  const dulled = m.add(m.multiply(seepage, 0.18), m.multiply(inputs.wear, 0.08));
  const roughness = m.add(m.add(inputs.roughness, m.multiply(grain, inputs.grainRoughness)), dulled);
  return {
    red: m.mix(red, m.multiply(inputs.stainRed, m.mix(0.22, 1.9, freshness)), stain),
    green: m.mix(green, m.multiply(inputs.stainGreen, m.mix(0.34, 1.7, freshness)), stain),
    blue: m.mix(blue, m.multiply(inputs.stainBlue, m.mix(0.6, 1.15, freshness)), stain),
    roughness: m.mix(roughness, STAIN_ROUGHNESS, stain),
    metalness: m.mix(inputs.metalness, 0, stain),
  };
}

/** Metres between pulses of glow. */
export const GLOW_PERIOD = 2;
const GLOW_BETWEEN_PULSES = 0.22;
/** How far the heart of a pulse burns toward white. */
const PULSE_WHITENESS = 0.3;

/** The light that a point gives off. `phase` counts pulses along the run, and `lines` is the pattern of that name. */
export function glow<Value>(m: Arithmetic<Value>, inputs: ShadingInputs<Value>, lines: Value, phase: Value): Value[] {
  const wave = m.mix(0.5, 1, m.cos(m.multiply(phase, 2 * Math.PI)));
  const pulse = m.multiply(m.multiply(wave, wave), wave);
  const strength = m.multiply(m.mix(lines, 1, inputs.glowAllOver), m.mix(GLOW_BETWEEN_PULSES, 1, pulse));
  const isLit = m.smoothstep(0, 1, m.add(m.add(inputs.glowRed, inputs.glowGreen), inputs.glowBlue));
  const whiteness = m.multiply(m.multiply(m.multiply(pulse, pulse), PULSE_WHITENESS), isLit);
  return [inputs.glowRed, inputs.glowGreen, inputs.glowBlue].map((color) =>
    m.multiply(m.mix(color, 1, whiteness), strength),
  );
}

/** How much a surface counts as an underside, by the upward part of its normal. */
export const undersideOf = <Value>(m: Arithmetic<Value>, normalY: Value): Value =>
  m.subtract(1, m.smoothstep(-1, 0.35, normalY));
