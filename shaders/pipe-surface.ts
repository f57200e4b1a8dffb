import type { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { FITTING_EXPOSURE } from '../src/look/charts.js';
import { MAX_RELIEF } from '../src/look/mask.js';
import { PATTERN } from '../src/look/patterns.js';
import { CAVITY_DIRT, DAMP, glow, heightAt, shade, stainDepth, wearAt, WRAP_FADE_FROM } from '../src/look/shade.js';
import type { PbrValues } from '../src/look/shade.js';
import type { Steps } from '../src/math/steps.js';
import { GRAINS } from '../src/parts/surfaces.js';
import { abs, add, attribute, BLOCKS, divide, dot, join, mix, multiply, perVertex, sample } from './graph.js';
import { smoothstep, split, subtract, type Port } from './graph.js';
import { CHART_UVS, FINISH_FIELDS, FINISHES_PER_ROW, TEXELS_PER_FINISH } from './instance-fields.js';
import type { FinishField, InstanceField } from './instance-fields.js';

export interface SurfaceInputs {
  /** The instance's fields, which only the vertex shader reads. */
  vertex: Record<InstanceField, Port>;
  finishes: ImageSourceBlock;
  finishRows: Port;
  seconds: Port;
  wear: ImageSourceBlock;
  grain: ImageSourceBlock;
  masks: ImageSourceBlock;
  /** A page of decals, which gives the colour in place of the instance. */
  decals?: ImageSourceBlock;
}

export interface ShadedSurface extends PbrValues<Port> {
  /** A decal has none of these. `place` is the point's X and Y on its tile. */
  relief?: { place: Port[]; height: Port; occlusion: Port };
  emission?: Port;
  selected: Port;
}

function readFinish({ finishes, finishRows }: SurfaceInputs, place: Port): Record<FinishField, Port> {
  const v = divide(place, finishRows);
  const ports = Array.from({ length: TEXELS_PER_FINISH }, (_, texel) =>
    split(sample(finishes, add(place, texel / TEXELS_PER_FINISH / FINISHES_PER_ROW), v).rgba),
  ).flat();
  return Object.fromEntries(FINISH_FIELDS.map((field, i) => [field, ports[i]])) as Record<FinishField, Port>;
}

/** Reads the patterns and the mask where the piece lies on its tile, and runs the look's formulas on them. */
export function* pipeSurface(inputs: SurfaceInputs): Steps<ShadedSurface> {
  const { vertex, decals } = inputs;
  const [place, girth, reliefScale, selected] = perVertex(
    vertex.finish,
    vertex.girth,
    vertex.reliefScale,
    vertex.selected,
  );
  const finish = readFinish(inputs, place);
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
  yield;
  const [u, around] = [divide(x, PATTERN.width), divide(y, girth)];
  const fade = smoothstep(WRAP_FADE_FROM, 1, around);
  const read = (patterns: ImageSourceBlock): Port[] => {
    const [own, wrapped] = [y, subtract(y, girth)].map((row) =>
      join(...split(sample(patterns, u, divide(row, PATTERN.height)).rgba)),
    );
    return split(mix(own.xyzw, wrapped.xyzw, fade));
  };
  const [patches, tone] = read(inputs.wear);
  const isGrain = GRAINS.map((_, index) => subtract(1, smoothstep(0.25, 0.75, abs(subtract(finish.grain, index)))));
  const grain = dot(join(...read(inputs.grain)).xyzw, join(...isGrain).xyzw);
  yield;

  const picture = sample(decals ?? inputs.masks, pictureU, pictureV);
  picture.convertToLinearSpace = Boolean(decals);
  const [exposure, relief, cavity] = split(picture.rgb);
  const noise = add(DAMP.base, add(multiply(patches, DAMP.patches), multiply(tone, DAMP.tone)));
  const damp = add(noise, decals ? DAMP.exposure * FITTING_EXPOSURE : multiply(exposure, DAMP.exposure));
  const wear = wearAt(BLOCKS, finish, stainDepth(BLOCKS, finish.wear, damp));
  const texture = mix(grain, tone, wear.crust);
  yield;
  const shaded = shade(BLOCKS, finish, wear, texture);
  const dirtied = subtract(1, multiply(cavity, CAVITY_DIRT));
  const tints = decals ? split(picture.rgb) : [dirtied, dirtied, dirtied];
  const [red, green, blue] = [shaded.red, shaded.green, shaded.blue].map((value, i) => multiply(value, tints[i]));
  if (decals) return { ...shaded, red, green, blue, selected };
  yield;

  const ownRelief = multiply(multiply(subtract(relief, 0.5), MAX_RELIEF), reliefScale);
  const height = add(heightAt(BLOCKS, finish, wear, texture), ownRelief);
  const phase = subtract(u, multiply(finish.pulsesPerSecond, inputs.seconds));
  return {
    ...shaded,
    red,
    green,
    blue,
    selected,
    relief: { place: [x, y], height, occlusion: subtract(1, cavity) },
    emission: join(...glow(BLOCKS, finish, around, phase)).xyzOut,
  };
}
