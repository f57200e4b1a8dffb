import { setFlagsFromString } from 'node:v8';
import { runInThisContext } from 'node:vm';

/** Whether this is a release of Node whose V8 is known to have the functions that are called through `callV8`. */
export const CAN_CALL_V8 = ['20', '22', '24'].includes(process.versions.node.split('.')[0]);

/** Calls a function of V8's own, for which Node has no interface. */
export function callV8(name: string, ...values: unknown[]): unknown {
  const list = values.map((_, index) => `value${index}`).join();
  setFlagsFromString('--allow-natives-syntax');
  // The brackets have it compiled at once, while the syntax is allowed.
  const call = runInThisContext(`(function (${list}) { return %${name}(${list}); })`) as (...all: unknown[]) => unknown;
  setFlagsFromString('--no-allow-natives-syntax');
  return call(...values);
}
