import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { ToLinearSpace } from '@babylonjs/core/Maths/math.constants.js';
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Value } from './formula.js';
import { add, dot, exp, max, min, mix, multiply, power, split, sqrt, subtract, uniform } from './graph.js';

const Types = NodeMaterialBlockConnectionPointTypes;

/** Every mode of fog lets through (a - b d) / exp(c d + e d²) of what is d metres away. These are a, b, c and e. */
function termsOf({ fogEnabled, fogMode, fogStart, fogEnd, fogDensity }: Scene): [number, number, number, number] {
  if (!fogEnabled || fogMode === Scene.FOGMODE_NONE) return [1, 0, 0, 0];
  if (fogMode === Scene.FOGMODE_LINEAR) return [fogEnd / (fogEnd - fogStart), 1 / (fogEnd - fogStart), 0, 0];
  return fogMode === Scene.FOGMODE_EXP ? [1, 0, fogDensity, 0] : [1, 0, 0, fogDensity ** 2];
}

/** Fogs linear light as Babylon's PBR material does. Its fog block would cost a varying, and fog after tone mapping. */
export function fogged(light: Value, toCamera: Value, scene: Scene): Value {
  const [terms, linear, color] = [new Vector4(), new Color3(), new Vector3()];
  const [a, b, c, e] = split(uniform('fogTerms', Types.Vector4, () => terms.set(...termsOf(scene))));
  const tint = uniform('fogTint', Types.Vector3, () => {
    scene.fogColor.toLinearSpaceToRef(linear);
    return color.set(linear.r, linear.g, linear.b);
  });
  const away = sqrt(dot(toCamera, toCamera));
  const ramp = min(max(subtract(a, multiply(b, away)), 0), 1);
  const decay = exp(subtract(0, multiply(away, add(c, multiply(e, away)))));
  return mix(tint, light, power(multiply(ramp, decay), ToLinearSpace));
}
