import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import type { Effect, IEffectCreationOptions } from '@babylonjs/core/Materials/effect.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { PLACING_ATTRIBUTES, placingFunctions } from './place-vertex.js';

// Some of Babylon's passes draw every mesh with a shader of their own, which would leave elbows straight. Not all of them
// take a material in its place, but each leaves its shader on the submesh, where it is swapped for one that bends.

const STOCK_SHADERS = new Set(['shadowMap', 'depth', 'geometry', 'outline', 'glowMapGeneration', 'selection']);

/** Makes one of those vertex shaders place its vertices as the pipes' material does. */
function withPlacing(source: string, language: ShaderLanguage): string {
  const isWgsl = language === ShaderLanguage.WGSL;
  const prefix = isWgsl ? 'vertexInputs.' : '';
  const declared = PLACING_ATTRIBUTES.map((name) => (isWgsl ? `attribute ${name}: vec4f;` : `attribute vec4 ${name};`));
  const piece = PLACING_ATTRIBUTES.map((name) => prefix + name).join();
  return source
    .replace('#define CUSTOM_VERTEX_DEFINITIONS', `${declared.join('\n')}\n${placingFunctions(language)}`)
    .replace(/(positionUpdated(?:: vec3f)?=)([\w.]*position);/, `$1placePoint($2,${piece});`)
    .replace(/(normalUpdated(?:: vec3f)?=)([\w.]*normal);/, `$1placeNormal(${prefix}position,$2,${piece});`);
}

function placingTwinOf(stock: Effect, name: string): Effect {
  const { shaderLanguage } = stock;
  const isLoaded = `${name}VertexShader` in ShaderStore.GetShadersStore(shaderLanguage);
  const options: IEffectCreationOptions = {
    attributes: [...stock.getAttributesNames(), ...PLACING_ATTRIBUTES],
    uniformsNames: stock.getUniformNames(),
    uniformBuffersNames: stock.getUniformBuffersNames(),
    samplers: stock.getSamplers(),
    // The engine tells effects apart by their defines.
    defines: `${stock.defines}\n#define PIPE_PIECES`,
    indexParameters: stock.getIndexParameters() as unknown,
    fallbacks: null,
    onCompiled: null,
    onError: null,
    shaderLanguage,
    processCodeAfterIncludes: (stage, source) => (stage === 'vertex' ? withPlacing(source, shaderLanguage) : source),
    extraInitializationsAsync: isLoaded
      ? undefined
      : () => new Promise((loaded) => stock.executeWhenCompiled(() => loaded())),
  };
  return stock.getEngine().createEffect(name, options, stock.getEngine());
}

class PlacingDrawWrapper extends DrawWrapper {
  override setEffect(effect: Effect | null, defines?: string | MaterialDefines | null, resetContext?: boolean): void {
    super.setEffect(effect, defines, resetContext);
    if (typeof effect?.name !== 'string' || !STOCK_SHADERS.has(effect.name)) return;
    const twin = placingTwinOf(effect, effect.name);
    // A shadow generator draws at once if its own effect is ready, so then the twin must wait until it is ready too.
    if (!effect.isReady()) super.setEffect(twin);
    else twin.executeWhenCompiled(() => this.effect === effect && super.setEffect(twin));
  }
}

class PlacingSubMesh extends SubMesh {
  override _getDrawWrapper(passId?: number, createIfNotExisting?: boolean): DrawWrapper | undefined {
    const known = super._getDrawWrapper(passId);
    if (known || !createIfNotExisting) return known;
    const engine = this.getMesh().getEngine();
    return (this._drawWrappers[passId ?? engine.currentRenderPassId] = new PlacingDrawWrapper(engine));
  }
}

/** Makes shadow maps, depth and geometry buffers, outlines and highlights draw a mesh's pieces in their true shape. */
export function placeInStockPasses(mesh: Mesh): void {
  mesh.releaseSubMeshes();
  new PlacingSubMesh(0, 0, mesh.getTotalVertices(), 0, mesh.getTotalIndices(), mesh);
}
