import type { ListPatch } from '../../math/list-patch.js';
import type { RequestPatch } from '../../plant/build-request.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Problem } from '../../problems/problem.js';
import type { PipeSpec } from '../../project/pipe.js';

/** What a `Worker`, the scope inside one, and a `MessagePort` have in common. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: string, listener: (event: Event) => void): void;
  removeEventListener(type: string, listener: (event: Event) => void): void;
  start?(): void;
}

/** Either of these stops the request before it. */
export type ToWorker = { request: RequestPatch } | { cancel: true };

/**
 * Each changed pipe has a message of its own, because the page takes a message in all at once. `specs` comes last,
 * and differs from the request's pipes where ends have followed the level.
 */
export type FromWorker = { version: number } & (
  | { progress: number }
  | { pipe: BuiltPipe }
  | { specs: ListPatch<PipeSpec>; problems: Problem[] }
  | { error: string; isBadInput: boolean }
);
