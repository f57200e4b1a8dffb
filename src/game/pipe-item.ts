import { Matrix, type Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { DIAL } from '../look/decals.js';
import { clamp } from '../math/scalar.js';
import { InputError } from '../project/input-error.js';
import type { ItemFacts, ItemKind } from './live/items.js';
import type { Stage } from './stage.js';

/** One thing on a pipe that a fitter would order: a valve, a gauge, an elbow, a support or a length of the run. */
export class PipeItem {
  constructor(
    private readonly stage: Stage,
    private readonly pipeName: string,
    /** Unique in its pipe. */
    readonly id: string,
  ) {}

  /** As in the bill of materials, such as `gate valve`. */
  get name(): string {
    return this.facts.name;
  }

  get kind(): ItemKind {
    return this.facts.kind;
  }

  /** Metres along the pipe from its start. */
  get along(): number {
    return this.facts.along;
  }

  /** To the world, from its middle on the centreline. +Z runs along the pipe, and +Y up a valve's stem. */
  get transform(): Matrix {
    return Matrix.FromArray(this.facts.matrix).multiply(this.stage.toWorld);
  }

  get position(): Vector3 {
    return this.transform.getTranslation();
  }

  /** How far a valve is open, from 0 to 1. Setting it turns the handle, and 0 stops the flow. */
  get opening(): number {
    return this.valueAs('valve') ?? 1;
  }

  set opening(share: number) {
    this.setValueAs('valve', share);
  }

  /** Where a gauge's needle stands, from 0 to 1 of its scale. */
  get reading(): number {
    return this.valueAs('gauge') ?? DIAL.reading;
  }

  set reading(share: number) {
    this.setValueAs('gauge', share);
  }

  private get facts(): ItemFacts {
    const facts = this.stage.pipe(this.pipeName).item(this.id);
    if (!facts) throw new InputError(`Pipe "${this.pipeName}" no longer has the item "${this.id}"`);
    return facts;
  }

  private valueAs(kind: ItemKind): number | undefined {
    return this.kind === kind ? this.stage.pipe(this.pipeName).settingOf(this.id) : undefined;
  }

  private setValueAs(kind: ItemKind, share: number): void {
    const subject = `The ${this.name} of "${this.pipeName}"`;
    if (this.kind !== kind) throw new InputError(`${subject} is not a ${kind}`);
    if (!Number.isFinite(share)) throw new InputError(`${subject} needs a number from 0 to 1, not ${String(share)}`);
    const value = clamp(share, 0, 1);
    if (value !== this.valueAs(kind)) this.stage.change(this.pipeName, (pipe) => pipe.setItem(this.id, value));
  }
}
