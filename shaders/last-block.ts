import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import type { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { NodeMaterialBuildState } from '@babylonjs/core/Materials/Node/nodeMaterialBuildState.js';

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Babylon writes a material's shaders as soon as its last block is ready, in the task that loaded that block's code.
 * This output is ready a task later, since the two together take more than a frame.
 */
export class LastBlock extends VertexOutputBlock {
  override initialize(state: NodeMaterialBuildState): void {
    super.initialize(state);
    this._codeIsReady = false;
    void this.follow(state.sharedData.nodeMaterial);
  }

  private async follow(material: NodeMaterial): Promise<void> {
    await nextTask();
    for (const block of material.attachedBlocks)
      if (block !== this && !block.codeIsReady)
        await new Promise((resolve) => block.onCodeIsReadyObservable.addOnce(resolve));
    await nextTask();
    this._codeIsReady = true;
    this.onCodeIsReadyObservable.notifyObservers(this);
  }
}
