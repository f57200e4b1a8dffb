import { setFlagsFromString } from 'node:v8';

/**
 * A bake or a fill runs much code a few times each, and V8's optimising compiler would take half as much CPU again as
 * the work itself. This has it wait for hotter code, and copy less of it into callers and ahead of loops. The flags are
 * process-wide, so the library must not set them.
 */
export function optimiseLater(): void {
  // Later versions of V8 lack the first flag, and would print an error.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--interrupt-budget=180000');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
  setFlagsFromString('--wasm-tiering-budget=20000000');
  // A few vectors live long, and V8 would then put all that the same helpers make among its old objects.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
