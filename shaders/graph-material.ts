import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';

type Method = (this: NodeMaterial, ...inputs: unknown[]) => void;

/** Babylon's private walks over a graph. Each takes a block, and then the state or the id of the pass under way. */
const WALKS = ['_initializeBlock', '_resetDualBlocks'];
const WRITE_SHADERS = '_finishBuildProcess';

const stock = (name: string): Method => Reflect.get(NodeMaterial.prototype, name) as Method;

/**
 * A node material that is quick to build. Babylon visits a block once for each path that leads to it, which takes
 * seconds in a graph that uses its results again and again. This visits it once a pass, and gives the same shaders.
 */
export class GraphMaterial extends NodeMaterial {
  override build(...options: Parameters<NodeMaterial['build']>): void {
    for (const name of WALKS) {
      const lastPass = new Map<NodeMaterialBlock, unknown>();
      Reflect.set(this, name, (block: NodeMaterialBlock, pass: unknown, ...rest: unknown[]) => {
        if (lastPass.get(block) === pass) return;
        lastPass.set(block, pass);
        stock(name).call(this, block, pass, ...rest);
      });
    }
    let isDisposed = false;
    this.onDisposeObservable.addOnce(() => (isDisposed = true));
    // Writing the shaders takes most of a frame, so it gets a task of its own.
    Reflect.set(this, WRITE_SHADERS, (...inputs: unknown[]) =>
      setTimeout(() => isDisposed || stock(WRITE_SHADERS).apply(this, inputs)),
    );
    super.build(...options);
  }
}
