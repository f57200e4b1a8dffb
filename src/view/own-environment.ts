import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Steps } from '../math/steps.js';
import { environmentTexture } from './environment.js';
import { isHeadless } from './picture-texture.js';

/** What a view's metals reflect in a scene with no environment texture. It is made when a material first needs it. */
export class OwnEnvironment {
  private made?: BaseTexture;

  constructor(private readonly scene: Scene) {}

  *texture(): Steps<BaseTexture | undefined> {
    const { scene } = this;
    if (this.made || scene.environmentTexture || isHeadless(scene.getEngine())) return this.made;
    const texture = yield* environmentTexture(scene);
    // A frame may have needed one at once while these steps were paused.
    if (this.made) texture.dispose();
    return (this.made ??= texture);
  }

  dispose(): void {
    this.made?.dispose();
  }
}
