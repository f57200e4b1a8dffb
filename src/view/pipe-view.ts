import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Piece } from '../dress/piece.js';
import { hasKitMaterial } from '../look/kit-materials.js';
import type { Steps } from '../math/steps.js';
import { AssetLibrary } from '../parts/asset-library.js';
import type { Tier } from '../project/bake-settings.js';
import { TIERS } from '../project/tiers.js';
import { Culler } from './culler.js';
import { lodMeshesOf, LODS } from './instance-meshes.js';
import type { InstancePool } from './instance-pool.js';
import { InstancePools } from './instance-pools.js';
import { builtInPiecesOf, KitPipe } from './kit-pipe.js';
import { KitPools } from './kit-pools.js';
import { MergedPipe } from './merged-pipe.js';
import { movedPieces } from './moved-pieces.js';
import { OwnEnvironment } from './own-environment.js';
import { PipeBounds } from './pipe-bounds.js';
import { PipeGlow } from './pipe-glow.js';
import { Preparer } from './preparer.js';
import { RenderLists } from './render-lists.js';
import { SheetMaterials } from './sheet-materials.js';
import type { ShownPipe } from './shown-pipe.js';
import { tierMeshesOf } from './tier-meshes.js';
import { findViewpoints, haveMoved, screenCameras, type Viewpoint } from './viewpoints.js';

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
  pieces: readonly Piece[];
  shown: ShownPipe;
}

/** Babylon clears the depth buffer before each rendering group. */
const SEE_THROUGH_GROUP = 1;
/** Blurring the halo takes five more, which leaves a few to spare out of 100. */
const MAX_DRAW_CALLS = 92;

/**
 * Draws pipes in a scene, as thin instances from pools that all pipes share. Changes show from the next frame.
 * Metals reflect the scene's environment texture, or one of the view's own if the scene has none by the first pipe.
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
  /** Leaves out of a camera's picture what is outside its view. */
  culling = true;

  private readonly root: TransformNode;
  private readonly environment: OwnEnvironment;
  private readonly pools: InstancePools;
  private readonly kitPools: KitPools;
  private readonly preparer: Preparer;
  private readonly sheets: SheetMaterials;
  private readonly entries = new Map<string, Entry>();
  private readonly shownPieces = new WeakSet<readonly Piece[]>();
  private readonly changed = new Set<string>();
  private readonly culler: Culler;
  private readonly glow: PipeGlow;
  private readonly lists: RenderLists;
  private readonly stopObserving: (() => void)[];
  private selection = new Set<string>();
  private viewpoints: Viewpoint[] = [];
  private shownAs = '';
  private isRestoring = false;
  private shownTier?: Tier;
  private readonly bounds = new PipeBounds();

  constructor(
    private readonly scene: Scene,
    { parent, assets = new AssetLibrary() }: PipeViewOptions = {},
  ) {
    this.root = new TransformNode('pipes', scene);
    this.root.parent = parent ?? null;
    this.environment = new OwnEnvironment(scene);
    const started = performance.now();
    const seconds = (): number => this.time ?? (performance.now() - started) / 1000;
    this.pools = new InstancePools(this.root, assets, this.environment, seconds);
    this.kitPools = new KitPools(this.root, assets, this.environment);
    this.sheets = new SheetMaterials(this.root, this.environment, seconds);
    this.culler = new Culler(this.root);
    this.preparer = new Preparer(this.pools, this.culler);
    this.glow = new PipeGlow(this.root, this.pools, this.culler);
    this.lists = new RenderLists(this.root);
    this.stopObserving = this.observe().map((observer) => () => observer.remove());
  }

  /** Whether a visible glow is flowing, so that frames must keep coming. */
  get isAnimating(): boolean {
    return this.glow.isFlowing && this.time === undefined;
  }

  /** The names of the pipes, hidden ones included. */
  get names(): string[] {
    return [...this.entries.keys()];
  }

  /**
   * The meshes that draw the pipes, after an empty one that stands for those to come. Give them once to a shadow
   * generator, a mirror or any other render list, and the view keeps that list up to date.
   */
  get meshes(): AbstractMesh[] {
    if (this.changed.size > 0) this.showChanges(this.changed);
    return this.lists.meshes;
  }

  /**
   * Adds or replaces a pipe. Giving the same array of pieces again costs nothing, so never change one in place. It
   * costs little if the only new pieces are rigid ones that have moved or turned.
   */
  setPipe(name: string, pieces: readonly Piece[], { baked = false, hidden = false }: PipeOptions = {}): void {
    const old = this.entries.get(name);
    if (old?.pieces === pieces && old.baked === baked && old.hidden === hidden) return;
    const moved = old?.baked === baked ? movedPieces(old.pieces, pieces) : undefined;
    const isKept = old && moved && (moved.size === 0 || old.shown.move(moved));
    const shown = isKept ? old.shown : this.createShown(name, pieces, baked);
    // Disposing after the new pipe is created keeps the decals that both use, so they are not redrawn.
    if (!isKept) old?.shown.dispose();
    if (old) this.shownPieces.delete(old.pieces);
    this.shownPieces.add(pieces);
    this.entries.set(name, { pieces, shown, baked, hidden });
    this.changed.add(name);
    this.glow.note(name, hidden ? [] : pieces, shown.bounds);
    this.bounds.note(name, hidden ? undefined : shown.bounds);
  }

  /** Does in short steps the work of showing these pieces, so that `setPipe` with them and the next frame are quick. */
  *prepare(all: readonly Piece[]): Steps<void> {
    const { tier, pools } = this;
    if (this.shownPieces.has(all)) return;
    const pieces = all.some(hasKitMaterial) ? builtInPiecesOf(all) : all;
    if (pieces !== all) yield* this.kitPools.prepare(all, tier ? [tier] : TIERS);
    const choosers = tier
      ? [tierMeshesOf(pieces, tier, pools.assets)]
      : LODS.map((_, lod) => lodMeshesOf(lod, pools.assets));
    yield* this.preparer.prepare(pieces, choosers, this.isMirrored());
  }

  /** Puts a pipe that has just been set in its pools, so that the next frame need not do that for many pipes at once. */
  placePipe(name: string): void {
    if (this.shownAs) this.show([name]);
  }

  removePipe(name: string): void {
    const old = this.entries.get(name);
    if (!old) return;
    old.shown.dispose();
    this.shownPieces.delete(old.pieces);
    this.entries.delete(name);
    this.changed.add(name);
    this.glow.note(name, [], old.shown.bounds);
    this.bounds.note(name, undefined);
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

  /** Culls, chooses LODs and sends changes to the GPU. It runs by itself before each frame. */
  update(): void {
    if (this.isRestoring) this.finishRestoring();
    this.toWorld();
    this.culler.lookThrough(this.culling ? screenCameras(this.scene) : []);
    const viewpoints = findViewpoints(this.root);
    const wanted = `${this.tier} ${this.seeThrough}`;
    const showsAll = haveMoved(this.viewpoints, viewpoints) || wanted !== this.shownAs;
    if (showsAll) [this.viewpoints, this.shownAs] = [viewpoints, wanted];
    if (showsAll || this.changed.size > 0) this.showChanges(showsAll ? this.entries.keys() : this.changed);
    else this.upload();
    this.drawAll(false);
    this.sheets.scrollGlow();
    this.glow.update(this.halo);
    this.lists.update();
  }

  /** Pieces are right-handed, so a left-handed scene shows their mirror image, unless the parent mirrors them back. */
  isMirrored(): boolean {
    return this.scene.useRightHandedSystem === this.toWorld().determinant() < 0;
  }

  dispose(): void {
    for (const stop of this.stopObserving) stop();
    for (const name of this.names) this.removePipe(name);
    const { preparer, glow, lists, pools, kitPools, environment, root } = this;
    for (const own of [preparer, glow, lists, pools, kitPools, environment, root]) own.dispose();
  }

  private observe(): { remove(): void }[] {
    const { scene } = this;
    let isDue = false;
    return [
      scene.onBeforeRenderObservable.add(() => {
        isDue = !scene.frameGraph;
        if (!isDue) this.update();
      }),
      // This comes after the game has moved its cameras, and again for each camera. A frame graph does without it.
      scene.onBeforeRenderTargetsRenderObservable.add(() => {
        if (isDue) this.update();
        isDue = false;
      }),
      scene.onBeforeActiveMeshesEvaluationObservable.add(() => this.drawAll(this.culler.passSeesMore())),
      scene.onBeforeRenderingGroupObservable.add(() => this.drawAll(this.culler.passSeesMore())),
      scene.onAfterRenderObservable.add(() => this.allPools().forEach((pool) => pool.endFrame())),
      scene.getEngine().onContextRestoredObservable.add(() => {
        for (const uploaded of [...this.allPools(), this.pools.decals]) uploaded.forget();
        this.isRestoring = true;
      }),
    ];
  }

  /**
   * After a lost context, Babylon loads its BRDF texture packed, and unpacks it later with no word to the materials.
   * Those that are frozen, and those of kits and baked pipes, would unpack it a second time, and turn dull.
   */
  private finishRestoring(): void {
    if (this.scene.environmentBRDFTexture?.isRGBD) return;
    this.isRestoring = false;
    for (const material of this.scene.materials) material.markDirty(true);
  }

  /** Forcing a matrix that has not changed would have every pool work out its own again. */
  private toWorld(): Matrix {
    return this.root.computeWorldMatrix(!this.root.isSynchronized());
  }

  private allPools(): InstancePool[] {
    return [...this.pools.all(), ...this.kitPools.all()];
  }

  private drawAll(drawsAll: boolean): void {
    for (const pool of this.allPools()) pool.drawAll(drawsAll);
  }

  private show(names: Iterable<string>): void {
    const { tier } = this;
    const isNewTier = tier !== this.shownTier;
    this.shownTier = tier;
    if (isNewTier) this.pools.unmerge();
    for (const name of isNewTier ? this.entries.keys() : names) {
      const entry = this.entries.get(name);
      entry?.shown.show({ hidden: entry.hidden, selected: this.selection.has(name), tier }, this.viewpoints);
    }
  }

  private showChanges(names: Iterable<string>): void {
    this.show(names);
    // A bake gives each diameter its own number of sides, and so a tier has many more shapes than the LODs.
    if (this.tier) this.pools.mergeDownTo(MAX_DRAW_CALLS, this.halo && this.glow.isLit);
    this.upload();
    this.lists.refresh();
    const { meshes } = this.lists;
    this.changed.clear();
    for (const mesh of meshes) mesh.renderingGroupId = this.seeThrough ? SEE_THROUGH_GROUP : 0;
    this.bounds.giveTo(meshes.filter((mesh) => mesh.doNotSyncBoundingInfo));
    this.glow.notePools();
  }

  private upload(): void {
    this.pools.upload();
    this.kitPools.upload();
  }

  private createShown(name: string, pieces: readonly Piece[], baked: boolean): ShownPipe {
    if (pieces.some(hasKitMaterial))
      return new KitPipe(pieces, this.kitPools, this.culler, (own) => this.createShown(name, own, baked));
    const mirrored = this.isMirrored();
    if (!baked || pieces.length === 0) return this.preparer.take(pieces, mirrored);
    return new MergedPipe(name, pieces, this.sheets, this.pools.assets, mirrored, this.tier);
  }
}
