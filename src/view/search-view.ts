import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { SEARCH_UNIFORMS, searchShader, SQUARE_VERTICES } from '../../shaders/search-shader.js';
import { languageOf } from '../../shaders/shader-language.js';
import type { Bounds } from '../math/bounds.js';
import type { SearchTrace } from '../route/route.js';
import { StrokeView } from './stroke-view.js';
import { strokesThrough } from './strokes.js';

export const SEARCH_COLORS = { firstCell: '#2f7bff', lastCell: '#7ff0e0', blocked: '#ff5147', route: '#ffe14d' };

/** How much of a search is drawn. */
export interface SearchShown {
  cells: number;
  blocked: number;
  /** The route is drawn once the search has reached its end. */
  isComplete: boolean;
}

const EVERYWHERE: Bounds = { min: [-1e30, -1e30, -1e30], max: [1e30, 1e30, 1e30] };
/** A cell's dot, as a share of the grid size. */
const DOT_SHARE = 0.14;
const ROUTE_WIDTH = 3;

/** A buffer of points or lines. Any prefix of it can be drawn without another upload. */
class PrefixMesh {
  readonly mesh;
  readonly material;
  /** WebGPU's points are one pixel wide, so there each is an instance of a square. */
  private readonly drawsSquares: boolean;

  constructor(name: string, scene: Scene, fillMode: number, [first, last]: string[]) {
    const shaderLanguage = languageOf(scene);
    const options = { attributes: ['position'], uniforms: SEARCH_UNIFORMS, shaderLanguage };
    this.drawsSquares = scene.getEngine().isWebGPU && fillMode === Constants.MATERIAL_PointListDrawMode;
    this.material = new ShaderMaterial(name, scene, searchShader(shaderLanguage, this.drawsSquares), options)
      .setColor3('firstColor', Color3.FromHexString(first))
      .setColor3('lastColor', Color3.FromHexString(last));
    if (!this.drawsSquares) this.material.fillMode = fillMode;
    this.material.backFaceCulling = false;
    this.material.onBindObservable.add(() => {
      const engine = scene.getEngine();
      this.material.getEffect().setFloat('screenHeight', engine.getRenderHeight());
      this.material.getEffect().setFloat('pixelRatio', 1 / engine.getHardwareScalingLevel());
    });
    this.mesh = new Mesh(name, scene);
    this.mesh.material = this.material;
    this.mesh.isPickable = this.mesh.isVisible = false;
    this.mesh.isUnIndexed = this.mesh.alwaysSelectAsActiveMesh = true;
  }

  setPositions(positions: Float32Array | undefined): void {
    this.mesh.geometry?.dispose();
    if (!positions?.length) return;
    const options = { size: 3, instanced: this.drawsSquares };
    this.mesh.setVerticesBuffer(new VertexBuffer(this.mesh.getEngine(), positions, 'position', options));
    this.material.setFloat('count', positions.length / 3);
  }

  draw(vertices: number): void {
    this.mesh.isVisible = vertices > 0;
    if (vertices > 0) this.mesh.subMeshes[0].verticesCount = this.drawsSquares ? SQUARE_VERTICES : vertices;
    if (this.drawsSquares) this.mesh.forcedInstanceCount = vertices;
  }
}

/** Counts the values of a sorted array that are at most `limit`. */
function countUpTo(rising: Uint32Array, limit: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Draws a route search in three draw calls: the cells tried, the steps found blocked, and the route. */
export class SearchView {
  private readonly cells;
  private readonly blocked;
  private readonly route;
  private trace?: SearchTrace;

  constructor(scene: Scene) {
    const { firstCell, lastCell, blocked } = SEARCH_COLORS;
    this.cells = new PrefixMesh('search-cells', scene, Constants.MATERIAL_PointListDrawMode, [firstCell, lastCell]);
    this.blocked = new PrefixMesh('search-blocked', scene, Constants.MATERIAL_LineListDrawMode, [blocked, blocked]);
    this.route = new StrokeView(scene);
    this.setSection(undefined);
  }

  /** Shows the whole of a search, or nothing. */
  show(trace: SearchTrace | undefined): void {
    this.trace = trace;
    this.cells.setPositions(trace?.cells);
    this.blocked.setPositions(trace?.blocked);
    for (const { material } of [this.cells, this.blocked])
      material.setFloat('dotMetres', (trace?.route.counts.gridSize ?? 0) * DOT_SHARE);
    this.seek(1);
  }

  /** Shows the search as it stood when this fraction of its cells had been tried. */
  seek(fraction: number): SearchShown {
    const { trace } = this;
    const isComplete = fraction >= 1;
    const cells = trace ? Math.floor((trace.cells.length / 3) * Math.min(fraction, 1)) : 0;
    const blocked = trace ? countUpTo(trace.blockedAfter, isComplete ? Infinity : cells) : 0;
    const points = trace && isComplete && !trace.route.failure ? trace.route.centreline.points : [];
    this.cells.draw(cells);
    this.blocked.draw(2 * blocked);
    // Strokes are drawn through walls, which the cells and steps inside a seal are not.
    const seal = (isComplete && trace?.seal) || [];
    this.route.show([
      ...seal.flatMap((line) => strokesThrough(line, SEARCH_COLORS.blocked, ROUTE_WIDTH)),
      ...strokesThrough(points, SEARCH_COLORS.route, ROUTE_WIDTH),
    ]);
    return { cells, blocked, isComplete };
  }

  /** Leaves out the cells and steps outside a box. */
  setSection(section: Bounds | undefined): void {
    const { min, max } = section ?? EVERYWHERE;
    for (const { material } of [this.cells, this.blocked])
      material.setVector3('sectionMin', Vector3.FromArray(min)).setVector3('sectionMax', Vector3.FromArray(max));
  }

  dispose(): void {
    for (const { mesh } of [this.cells, this.blocked]) mesh.dispose(false, true);
    this.route.dispose();
  }
}
