import type { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { ToLinearSpace } from '@babylonjs/core/Maths/math.constants.js';
import { FITTING_EXPOSURE } from '../src/look/chart-layout.js';
import { MAX_RELIEF } from '../src/look/mask.js';
import { PATTERN } from '../src/look/patterns.js';
import {
  bared,
  CAVITY_DIRT,
  DAMP,
  glow,
  heightAt,
  shade,
  stainDepth,
  wearAt,
  WRAP_FADE_FROM,
} from '../src/look/shade.js';
import type { PbrValues } from '../src/look/shade.js';
import { GRAINS } from '../src/parts/surfaces.js';
import type { Value } from './formula.js';
import { abs, add, attribute, FORMULAS, divide, dot, join, mix, multiply, perVertex, power, sample } from './graph.js';
import { named, smoothstep, split, subtract } from './graph.js';
import { CHART_UVS, FIELD_TEXELS, FINISH_FIELDS, FINISHES_PER_ROW, TEXELS_PER_FINISH } from './instance-fields.js';
import type { FinishField, InstanceField } from './instance-fields.js';

export interface SurfaceInputs {
  /** The instance's fields, which only the vertex shader reads. */
  vertex: Record<InstanceField, Value>;
  finishes: ImageSourceBlock;
  finishRows: Value;
  seconds: Value;
  wear: ImageSourceBlock;
  grain: ImageSourceBlock;
  masks: ImageSourceBlock;
  /** A page of decals, which gives the colour in place of the instance. */
  decals?: ImageSourceBlock;
}

export interface ShadedSurface extends PbrValues<Value> {
  /** A decal has none of these. `place` is the point's X and Y on its tile; `heights` are its grain's and its mask's. */
  relief?: { place: Value[]; heights: Value[]; occlusion: Value };
  emission?: Value;
  selected: Value;
  /** The rows of the finish's matrix of motion. */
  motion: Value[];
}

function readFinish({ finishes, finishRows }: SurfaceInputs, place: Value): [Record<FinishField, Value>, Value[]] {
  const v = divide(place, finishRows);
  const texels = Array.from({ length: TEXELS_PER_FINISH }, (_, texel) =>
    sample(finishes, add(place, texel / TEXELS_PER_FINISH / FINISHES_PER_ROW), v),
  );
  return [named(FINISH_FIELDS, texels), texels.slice(FIELD_TEXELS)];
}

/** Reads the patterns and the mask where the piece lies on its tile, and runs the look's formulas on them. */
export function pipeSurface(inputs: SurfaceInputs): ShadedSurface {
  const { vertex, decals } = inputs;
  const [place, girth, reliefScale, selected] = perVertex(
    vertex.finish,
    vertex.girth,
    vertex.reliefScale,
    vertex.selected,
  );
  const [finish, motion] = readFinish(inputs, place);
  const charted = split(attribute(CHART_UVS, NodeMaterialBlockConnectionPointTypes.Vector4));
  const uv = split(attribute('uv'))
    .slice(0, 2)
    .map((own, i) => mix(mix(own, charted[i], vertex.onRim), charted[2 + i], vertex.onFaces));
  const tileX = add(multiply(mix(uv[0], uv[1], vertex.crosswise), vertex.xScale), vertex.xOffset);
  const tileY = add(multiply(mix(uv[1], uv[0], vertex.crosswise), vertex.yScale), vertex.yOffset);
  const [x, y, pictureU, pictureV] = perVertex(
    tileX,
    tileY,
    add(multiply(tileX, vertex.uPerX), vertex.pictureLeft),
    add(multiply(tileY, vertex.vPerY), vertex.pictureTop),
  );
  const [u, around] = [divide(x, PATTERN.width), divide(y, girth)];
  const fade = smoothstep(WRAP_FADE_FROM, 1, around);
  const read = (patterns: ImageSourceBlock): Value => {
    const [own, wrapped] = [y, subtract(y, girth)].map((row) => sample(patterns, u, divide(row, PATTERN.height)));
    return mix(own, wrapped, fade);
  };
  const [patches, tone] = split(read(inputs.wear));
  const isGrain = GRAINS.map((_, index) => subtract(1, smoothstep(0.25, 0.75, abs(subtract(finish.grain, index)))));
  const grain = dot(read(inputs.grain), join(...isGrain));

  const picture = sample(decals ?? inputs.masks, pictureU, pictureV);
  const [exposure, relief, cavity, bare] = split(picture);
  const noise = add(DAMP.base, add(multiply(patches, DAMP.patches), multiply(tone, DAMP.tone)));
  const damp = add(noise, decals ? DAMP.exposure * FITTING_EXPOSURE : multiply(exposure, DAMP.exposure));
  const shown = decals ? finish : bared(FORMULAS, finish, bare);
  const wear = wearAt(FORMULAS, shown, stainDepth(FORMULAS, shown.wear, damp));
  const texture = mix(grain, tone, wear.crust);
  const shaded = shade(FORMULAS, shown, wear, texture);
  const dirtied = subtract(1, multiply(cavity, CAVITY_DIRT));
  const tints = decals ? split(picture).map((gamma) => power(gamma, ToLinearSpace)) : [dirtied, dirtied, dirtied];
  const [red, green, blue] = [shaded.red, shaded.green, shaded.blue].map((value, i) => multiply(value, tints[i]));
  if (decals) return { ...shaded, red, green, blue, selected, motion };

  const ownRelief = multiply(multiply(subtract(relief, 0.5), MAX_RELIEF), reliefScale);
  const heights = [heightAt(FORMULAS, finish, wear, texture), ownRelief];
  const phase = subtract(u, multiply(finish.pulsesPerSecond, inputs.seconds));
  return {
    ...shaded,
    red,
    green,
    blue,
    selected,
    motion,
    relief: { place: [x, y], heights, occlusion: subtract(1, cavity) },
    emission: join(...glow(FORMULAS, finish, around, phase)),
  };
}
