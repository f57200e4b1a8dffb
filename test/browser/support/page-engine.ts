import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';

/** Runs in a page: makes the engine that `openPage` asked for, with the limits that every device has. */
export async function createEngine(canvas: HTMLCanvasElement, antialias = true): Promise<AbstractEngine> {
  if (new URLSearchParams(location.search).get('engine') !== 'webgpu') return new Engine(canvas, antialias);
  const engine = new WebGPUEngine(canvas, { antialias });
  await engine.initAsync();
  return engine;
}
