import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

/**
 * The meshes that draw pipes come and go with LODs and edits, but a game lists its shadow casters and what its mirrors
 * show only once. So one empty mesh stands for them all, and each render list that holds it is kept up to date.
 */
export class RenderLists {
  readonly standIn: Mesh;
  private current: AbstractMesh[] = [];
  private readonly everListed = new WeakSet<AbstractMesh>();
  /** The length at which each list was last right. */
  private checked = new WeakMap<AbstractMesh[], number>();

  constructor(private readonly root: TransformNode) {
    this.standIn = new Mesh('pipes', root.getScene(), { parent: root });
    this.standIn.isPickable = this.standIn.isVisible = false;
    this.standIn.doNotSyncBoundingInfo = true;
  }

  /** The stand-in, and then the meshes that draw. */
  get meshes(): AbstractMesh[] {
    return [this.standIn, ...this.current];
  }

  /** Call it when a mesh under the root may have been added, removed, enabled or disabled. */
  refresh(): void {
    const meshes = this.root.getChildMeshes(true, (mesh) => mesh !== this.standIn && mesh.isEnabled(false));
    if (meshes.length === this.current.length && meshes.every((mesh, i) => mesh === this.current[i])) return;
    for (const mesh of meshes) this.everListed.add(mesh);
    this.current = meshes;
    this.checked = new WeakMap();
  }

  update(): void {
    for (const list of this.lists()) {
      if (this.checked.get(list) === list.length) continue;
      if (list.includes(this.standIn)) this.rewrite(list, this.current);
      this.checked.set(list, list.length);
    }
  }

  dispose(): void {
    this.everListed.add(this.standIn);
    for (const list of this.lists()) this.rewrite(list, []);
    this.standIn.dispose();
  }

  private lists(): AbstractMesh[][] {
    return this.root.getScene().objectRenderers.flatMap(({ renderList }) => (renderList ? [renderList] : []));
  }

  /** Changes the list in place, as the game may hold it too. */
  private rewrite(list: AbstractMesh[], wanted: readonly AbstractMesh[]): void {
    const missing = new Set(wanted);
    for (let i = list.length - 1; i >= 0; i--) {
      if (this.everListed.has(list[i]) && !missing.delete(list[i])) list.splice(i, 1);
    }
    for (const mesh of missing) list.push(mesh);
  }
}
