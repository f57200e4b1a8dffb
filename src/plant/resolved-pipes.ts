import { fitToKit } from '../kit/fit-pipe.js';
import type { Kit, Kits } from '../kit/kit.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';
import { resolvePipe, type Pipe, type PipeSpec } from '../project/pipe.js';
import { flexOf, isLadder } from '../project/styles.js';
import type { Project } from '../project/project.js';
import { GRID_SETTINGS, ROUTE_SETTINGS } from '../project/route-settings.js';
import { sectionOf } from '../project/section.js';
import { fixedPointsOf } from '../project/run-kind.js';

const ROUTING_SETTINGS = [
  ...Object.keys({ ...ROUTE_SETTINGS, ...GRID_SETTINGS }),
  ...[
    'name',
    'startOn',
    'endOn',
    'adaptive',
    'shaped',
    'collision',
    'diameter',
    'expansionLoopEvery',
    'expansionLoopSize',
  ],
] as (keyof Pipe)[];

const hangOf = (pipe: Pipe): unknown => flexOf(pipe) && [flexOf(pipe), pipe.slack, pipe.length, pipe.clipEvery];

/** A pipe as the project gives it, and its preset if that is the project's own. */
type Source = [spec: PipeSpec, preset: object | null];

/** Comparing the data is quick, but a key that is set to `undefined` is only found to be no change as JSON. */
const isSameSource = (a: Source, b: Source): boolean => isEqual(a, b) || JSON.stringify(a) === JSON.stringify(b);

/** A project's pipes with every setting filled in. One whose settings did not change stays the same object. */
export class ResolvedPipes {
  private byName = new Map<string, { source: Source; pipe: Pipe; routingKey: string; kit?: Kit }>();

  *update({ pipes, presets }: Project, kits: Kits): Steps<Pipe[]> {
    const byName: typeof this.byName = new Map();
    const resolvedPipes: Pipe[] = [];
    for (const spec of pipes) {
      const source: Source = [spec, (spec.preset !== undefined && presets?.[spec.preset]) || null];
      let known = this.byName.get(spec.name);
      if (!known || !isSameSource(known.source, source) || known.kit !== kits.get(known.pipe.kit)) {
        // A copy, since the caller may go on to change its project in place. `structuredClone` would box the numbers
        // of each point, and V8 then boxes those of every vector that shares a function with one.
        const copy = JSON.parse(JSON.stringify(source)) as Source;
        const resolved = resolvePipe(copy[0], presets);
        const kit = kits.get(resolved.kit);
        const pipe = fitToKit(resolved, kit);
        const shape = [isLadder(pipe), sectionOf(pipe), fixedPointsOf(pipe), pipe.kitRoom, hangOf(pipe)];
        known = {
          source: copy,
          pipe,
          kit,
          routingKey: JSON.stringify([shape, ROUTING_SETTINGS.map((key) => pipe[key])]),
        };
        yield;
      }
      byName.set(spec.name, known);
      resolvedPipes.push(known.pipe);
    }
    this.byName = byName;
    return resolvedPipes;
  }

  /** Changes with anything about a pipe that its route depends on, and not with its look. */
  routingKeyOf(pipe: Pipe): string {
    return this.byName.get(pipe.name)!.routingKey;
  }
}
