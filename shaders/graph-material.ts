import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { Steps } from '../src/math/steps.js';

type Method = (this: NodeMaterial, ...inputs: unknown[]) => void;

/** Babylon's private walks over a graph. Each takes a block, and then the state or the id of the pass under way. */
const WALKS = ['_initializeBlock', '_resetDualBlocks'];
/** The second half of a build, which Babylon calls once the blocks have loaded their code. */
const WRITE_SHADERS = '_finishBuildProcess';
/** Milliseconds after which the shaders are written anyway, if no step has done it. */
const PATIENCE = 20;

const stock = (name: string): Method => Reflect.get(NodeMaterial.prototype, name) as Method;

/**
 * A node material that is quick to build. Babylon visits a block once for each path that leads to it, which takes
 * seconds in a graph that uses its results again and again. This visits it once a pass, and gives the same shaders.
 */
export class GraphMaterial extends NodeMaterial {
  private waiting?: unknown[];

  /** Writing the shaders takes most of a frame, so it has a step of its own. */
  *buildInSteps(): Steps<void> {
    yield this.build();
    yield this.writeShaders();
  }

  override build(...options: Parameters<NodeMaterial['build']>): void {
    for (const name of WALKS) {
      const lastPass = new Map<NodeMaterialBlock, unknown>();
      Reflect.set(this, name, (block: NodeMaterialBlock, pass: unknown, ...rest: unknown[]) => {
        if (lastPass.get(block) === pass) return;
        lastPass.set(block, pass);
        stock(name).call(this, block, pass, ...rest);
      });
    }
    Reflect.set(this, WRITE_SHADERS, (...inputs: unknown[]) => {
      this.waiting = inputs;
      setTimeout(() => this.writeShaders(), PATIENCE);
    });
    super.build(...options);
  }

  private writeShaders(): void {
    // A material that has been disposed has no blocks.
    if (this.waiting && this.attachedBlocks.length > 0) stock(WRITE_SHADERS).apply(this, this.waiting);
    this.waiting = undefined;
  }
}
