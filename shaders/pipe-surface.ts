import type { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { GRAINS } from '../src/parts/surfaces.js';
import { glow, shade, undersideOf, type PbrValues } from '../src/look/shade.js';
import {
  abs,
  add,
  attribute,
  BLOCKS,
  divide,
  dot,
  join,
  max,
  mix,
  multiply,
  perVertex,
  sample,
  sign,
  smoothstep,
  split,
  subtract,
  type Port,
} from './graph.js';
import type { InstanceField } from './instance-fields.js';

type Fields = Record<InstanceField, Port>;

export interface SurfaceInputs {
  /** The instance's fields, as each stage of the shader reads them. */
  vertex: Fields;
  fragment: Fields;
  normal: Port;
  seconds: Port;
  wear: ImageSourceBlock;
  grain: ImageSourceBlock;
  /** A page of decals, which gives the colour in place of the instance. */
  decals?: ImageSourceBlock;
}

/** The cloud is read at an unrelated scale, so that the wear as a whole never repeats along a run. */
const CLOUD_SCALE = 0.377;
const MIN_REACH = 1e-6;

function decalColor(page: ImageSourceBlock, piece: Fields, [u, v]: Port[]): Pick<Fields, 'red' | 'green' | 'blue'> {
  const across = add(multiply(u, piece.decalWidth), piece.decalLeft);
  const [pageU, pageV] = perVertex(across, add(multiply(v, piece.decalHeight), piece.decalTop), 0, 0);
  const print = sample(page, pageU, pageV);
  print.convertToLinearSpace = true;
  const [red, green, blue] = split(print.rgb);
  return { red, green, blue };
}

/** Reads the patterns, and runs the look's formulas on them. */
export function pipeSurface(inputs: SurfaceInputs): PbrValues<Port> & { emission?: Port } {
  const { vertex, fragment, decals } = inputs;
  const uv = split(attribute('uv'));
  // A rigid part has a `jointReach` of 0, so both of its distances stay at 1.
  const farFromJoint = (share: Port): Port =>
    mix(1, divide(share, max(vertex.jointReach, MIN_REACH)), sign(vertex.jointReach));
  const [u, v, fromStart, fromEnd] = perVertex(
    add(multiply(mix(uv[0], uv[1], vertex.crosswise), vertex.uScale), vertex.uOffset),
    add(multiply(mix(uv[1], uv[0], vertex.crosswise), vertex.vScale), vertex.vOffset),
    farFromJoint(uv[0]),
    farFromJoint(subtract(1, uv[0])),
  );
  const wear = sample(inputs.wear, u, v);
  const isGrain = GRAINS.map((_, index) => subtract(1, smoothstep(0.25, 0.75, abs(subtract(fragment.grain, index)))));
  const point = {
    patches: wear.r,
    tone: wear.g,
    cloud: sample(inputs.wear, multiply(u, CLOUD_SCALE), v).b,
    grain: dot(join(...split(sample(inputs.grain, u, v).rgba)).xyzw, join(...isGrain).xyzw),
    nearJoint: subtract(1, multiply(smoothstep(0, 1, fromStart), smoothstep(0, 1, fromEnd))),
    underside: undersideOf(BLOCKS, split(inputs.normal)[1]),
  };
  const result = shade(BLOCKS, { ...fragment, ...(decals && decalColor(decals, vertex, uv)) }, point);
  if (decals) return result;
  const phase = subtract(u, multiply(fragment.pulsesPerSecond, inputs.seconds));
  return { ...result, emission: join(...glow(BLOCKS, fragment, wear.a, phase)).xyzOut };
}
