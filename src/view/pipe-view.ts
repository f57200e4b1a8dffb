import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Piece } from '../dress/piece.js';
import { hasKitMaterial } from '../look/kit-materials.js';
import { glows } from '../look/shading-inputs.js';
import { distance } from '../math/vec3.js';
import { AssetLibrary } from '../parts/asset-library.js';
import type { Tier } from '../project/bake-settings.js';
import { createEnvironmentTexture } from './environment.js';
import { InstancedPipe } from './instanced-pipe.js';
import { KitPipe } from './kit-pipe.js';
import { KitPools } from './kit-pools.js';
import { MergedPipe } from './merged-pipe.js';
import { createPipeGlow } from './pipe-glow.js';
import { InstancePools } from './instance-pools.js';
import { SheetMaterials } from './sheet-materials.js';
import type { ShownPipe, Viewpoint } from './shown-pipe.js';

export interface PipeViewOptions {
  /** The node whose space the pieces are in. Default: the world. */
  parent?: Node;
  /** The parts and surfaces that the pieces name. Default: the built-in ones. */
  assets?: AssetLibrary;
}

export interface PipeOptions {
  /** Shows the pipe as one merged mesh, as it is exported. Default false. */
  baked?: boolean;
  /** Default false. */
  hidden?: boolean;
}

interface Entry extends Required<PipeOptions> {
  shown: ShownPipe;
}

/** Metres that the camera moves before LODs are chosen again. */
const LOD_STEP = 0.25;
/** Babylon clears the depth buffer before each rendering group. */
const SEE_THROUGH_GROUP = 1;

/**
 * Draws pipes in a scene, as thin instances from pools that all pipes share. Changes show from the next frame.
 * Metals reflect the scene's environment texture, or one of the view's own if the scene has none yet.
 */
export class PipeView {
  /** Freezes the glow at this time in seconds. Leave it undefined to follow the clock. */
  time?: number;
  /** Draws the pipes over the level. */
  seeThrough = false;
  /** Draws a halo round what glows. Turn it off in a scene that has its own bloom. */
  halo = true;
  /** Draws the triangles that a bake at this detail would have. Leave it undefined for LODs by distance. */
  tier?: Tier;

  private readonly root: TransformNode;
  private readonly environment?: BaseTexture;
  private readonly pools: InstancePools;
  private readonly kitPools: KitPools;
  private readonly sheets: SheetMaterials;
  private readonly entries = new Map<string, Entry>();
  private readonly changed = new Set<string>();
  private readonly glowing = new Set<string>();
  private readonly flowing = new Set<string>();
  private readonly stopObserving: (() => void)[];
  private selection = new Set<string>();
  private viewpoint: Viewpoint = { position: [0, 0, 0] };
  private shownTier?: Tier;
  private glow?: GlowLayer;

  constructor(
    private readonly scene: Scene,
    { parent, assets = new AssetLibrary() }: PipeViewOptions = {},
  ) {
    this.root = new TransformNode('pipes', scene);
    this.root.parent = parent ?? null;
    // A headless engine, such as a game server's, cannot make the texture and has no use for it.
    const needsEnvironment = !scene.environmentTexture && scene.getEngine().getCaps().textureHalfFloat;
    this.environment = needsEnvironment ? createEnvironmentTexture(scene) : undefined;
    const started = performance.now();
    const seconds = (): number => this.time ?? (performance.now() - started) / 1000;
    this.pools = new InstancePools(this.root, assets, { environment: this.environment, seconds });
    this.kitPools = new KitPools(this.root, assets, this.environment);
    this.sheets = new SheetMaterials(this.root, this.environment, seconds);
    this.stopObserving = [
      scene.onBeforeRenderObservable.add(() => this.update()),
      scene
        .getEngine()
        .onContextRestoredObservable.add(() =>
          [...this.pools.all(), ...this.kitPools.all()].forEach((pool) => pool.forget()),
        ),
    ].map((observer) => () => observer.remove());
  }

  /** Whether a visible glow is flowing, so that frames must keep coming. */
  get isAnimating(): boolean {
    return this.flowing.size > 0 && this.time === undefined;
  }

  /** The names of the pipes, hidden ones included. */
  get names(): string[] {
    return [...this.entries.keys()];
  }

  /** The meshes that draw the pipes at present. */
  get meshes(): AbstractMesh[] {
    return this.root.getChildMeshes(true, (mesh) => mesh.isEnabled(false));
  }

  /** Adds or replaces a pipe. Giving the same array of pieces again costs nothing, so never change one in place. */
  setPipe(name: string, pieces: readonly Piece[], { baked = false, hidden = false }: PipeOptions = {}): void {
    const old = this.entries.get(name);
    const isSame = old?.shown.pieces === pieces && old.baked === baked;
    if (isSame && old.hidden === hidden) return;
    const shown = isSame ? old.shown : this.createShown(name, pieces, baked);
    // Disposing after the new pipe is created keeps the decals that both use, so they are not redrawn.
    if (!isSame) old?.shown.dispose();
    this.entries.set(name, { shown, baked, hidden });
    this.changed.add(name);
    this.noteGlow(name, hidden ? [] : pieces);
  }

  removePipe(name: string): void {
    this.entries.get(name)?.shown.dispose();
    this.entries.delete(name);
    this.noteGlow(name, []);
  }

  /** Highlights these pipes and no others. A name may come before its pipe does. */
  setSelection(names: Iterable<string>): void {
    const selection = new Set(names);
    for (const name of [...this.selection, ...selection]) this.changed.add(name);
    this.selection = selection;
  }

  /** Resolves once the next frame will show everything. Shaders compile in the background until then. */
  async whenReady(): Promise<void> {
    this.update();
    await this.scene.whenReadyAsync(true);
  }

  /** Chooses LODs and sends changes to the GPU. It runs by itself before each frame. */
  update(): void {
    const viewpoint = this.findViewpoint();
    const hasMoved =
      distance(viewpoint.position, this.viewpoint.position) > LOD_STEP ||
      viewpoint.fixedDistance !== this.viewpoint.fixedDistance;
    if (hasMoved) this.viewpoint = viewpoint;
    const { tier } = this;
    for (const name of hasMoved || tier !== this.shownTier ? this.entries.keys() : this.changed) {
      const entry = this.entries.get(name);
      entry?.shown.show({ hidden: entry.hidden, selected: this.selection.has(name), tier }, viewpoint);
    }
    this.shownTier = tier;
    this.changed.clear();
    this.pools.upload();
    this.kitPools.upload();
    this.sheets.scrollGlow();
    for (const mesh of this.meshes) mesh.renderingGroupId = this.seeThrough ? SEE_THROUGH_GROUP : 0;
    this.updateGlow();
  }

  dispose(): void {
    for (const stop of this.stopObserving) stop();
    for (const name of this.names) this.removePipe(name);
    this.updateGlow();
    this.pools.dispose();
    this.kitPools.dispose();
    this.environment?.dispose();
    this.root.dispose();
  }

  private createShown(name: string, pieces: readonly Piece[], baked: boolean): ShownPipe {
    if (pieces.some(hasKitMaterial))
      return new KitPipe(pieces, this.kitPools, (own) => this.createShown(name, own, baked));
    const mirrored = this.isMirrored();
    if (!baked || pieces.length === 0) return new InstancedPipe(pieces, this.pools, mirrored);
    return new MergedPipe(name, pieces, this.sheets, this.pools.assets, mirrored);
  }

  /** Pieces are right-handed, so a left-handed scene shows their mirror image, unless the parent mirrors them back. */
  private isMirrored(): boolean {
    return this.scene.useRightHandedSystem === this.root.computeWorldMatrix(true).determinant() < 0;
  }

  private findViewpoint(): Viewpoint {
    const camera = this.scene.activeCamera;
    if (!camera) return this.viewpoint;
    const toPipes = Matrix.Invert(this.root.computeWorldMatrix());
    const position = Vector3.TransformCoordinates(camera.getWorldMatrix().getTranslation(), toPipes).asArray();
    if (camera.mode !== Camera.ORTHOGRAPHIC_CAMERA) return { position };
    return { position, fixedDistance: 1 / Math.abs(camera.getProjectionMatrix().m[5]) / Math.tan(camera.fov / 2) };
  }

  private noteGlow(name: string, pieces: readonly Piece[]): void {
    const lit = pieces.filter(glows);
    this.glowing[lit.length > 0 ? 'add' : 'delete'](name);
    this.flowing[lit.some(({ finish }) => finish.flowSpeed !== 0) ? 'add' : 'delete'](name);
  }

  private updateGlow(): void {
    if (this.glowing.size === 0 || !this.halo) {
      this.glow?.dispose();
      this.glow = undefined;
      return;
    }
    this.glow ??= createPipeGlow(this.root);
    // Fittings hide little of a halo, and drawing them into it would double the draw calls.
    for (const pool of this.pools.all()) {
      if (pool.glowing > 0 || this.pools.holdsRuns(pool)) this.glow.removeExcludedMesh(pool.mesh);
      else this.glow.addExcludedMesh(pool.mesh);
    }
  }
}
