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

export type LevelPatch = NonNullable<RequestPatch['level']>;

/**
 * `request` and `cancel` stop the request before them. A request's level goes ahead of it in lots, and `from` is where a
 * lot starts in both lists. `taken` answers a message of pipes.
 */
export type ToWorker =
  { lot: LevelPatch; from: number } | { request: Omit<RequestPatch, 'level'> } | { cancel: true } | { taken: true };

/**
 * Changed pipes come a few at a time, each lot once the last is taken, because a thread may take in all its waiting
 * messages at once. `specs` comes last, and differs from the request's pipes where ends have followed the level.
 */
export type FromWorker = { version: number } & (
  | { progress: number }
  | { pipes: BuiltPipe[] }
  | { specs: ListPatch<PipeSpec>; problems: Problem[] }
  | { error: string; isBadInput: boolean }
);
