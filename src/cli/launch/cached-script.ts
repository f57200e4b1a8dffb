import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { SavedCode } from './saved-code.js';

type ModuleFunction = (module: { exports: unknown }, require: NodeJS.Require, filename: string) => void;

/** A CommonJS file that starts from V8's saved bytecode. It is compiled as usual where there is none, or V8 refuses it. */
export class CachedScript {
  private readonly saved: SavedCode;
  private readonly script: Script;

  constructor(private readonly path: string) {
    const source = readFileSync(path);
    this.saved = new SavedCode(path, source);
    const wrapped = `(function (module, require, __filename) {${source.toString()}\n})`;
    this.script = new Script(wrapped, { filename: path, cachedData: this.saved.read() });
  }

  get isFromCache(): boolean {
    return this.script.cachedDataRejected === false;
  }

  /** Runs the file afresh, and returns its exports. */
  run(): unknown {
    const module = { exports: {} };
    (this.script.runInThisContext() as ModuleFunction)(module, createRequire(this.path), this.path);
    return module.exports;
  }

  /** Saves the bytecode of every function that has run so far. */
  save(): void {
    this.saved.write(this.script.createCachedData());
  }
}
