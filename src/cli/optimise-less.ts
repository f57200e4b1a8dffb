import { setFlagsFromString } from 'node:v8';

/**
 * A bake or a fill runs much code a few times each, and V8's optimising compiler would take half as much CPU again as
 * the work itself. This has it copy less code into callers and ahead of loops. The flags are process-wide, so the
 * library must not set them.
 */
export function optimiseLess(): void {
  // Flags come and go between versions of V8, and an unknown one prints an error.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
  setFlagsFromString('--wasm-tiering-budget=20000000');
  // A few vectors live long, and V8 would then put all that the same helpers make among its old objects.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
