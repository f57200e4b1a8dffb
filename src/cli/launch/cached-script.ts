import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

type ModuleFunction = (module: { exports: unknown }, require: NodeJS.Require, filename: string) => void;

/** A CommonJS file that starts from V8's saved bytecode. It is compiled as usual where there is none, or V8 refuses it. */
export class CachedScript {
  private readonly script: Script;
  private readonly cachePath: string;

  constructor(private readonly path: string) {
    this.cachePath = `${path}.node-${process.versions.node}-${process.platform}-${process.arch}.cache`;
    const cachedData = existsSync(this.cachePath) ? readFileSync(this.cachePath) : undefined;
    const source = `(function (module, require, __filename) {${readFileSync(path, 'utf8')}\n})`;
    this.script = new Script(source, { filename: path, cachedData });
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
  saveCache(): void {
    writeFileSync(this.cachePath, this.script.createCachedData());
  }
}
