import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';

/** Runs in a page: has the browser take away an engine's WebGL context, and give it back. */
export async function loseContext(engine: AbstractEngine): Promise<void> {
  const context = engine.getRenderingCanvas()!.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
  engine.onContextLostObservable.addOnce(() => setTimeout(() => context.restoreContext()));
  context.loseContext();
  await new Promise((restored) => engine.onContextRestoredObservable.addOnce(restored));
}
