import { fitToKit } from '../kit/fit-pipe.js';
import type { Kit, Kits } from '../kit/kit.js';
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

/** A project's pipes with every setting filled in. One whose settings did not change stays the same object. */
export class ResolvedPipes {
  private byName = new Map<string, { source: string; pipe: Pipe; routingKey: string; kit?: Kit }>();

  update({ pipes, presets }: Project, kits: Kits): Pipe[] {
    const previous = this.byName;
    this.byName = new Map();
    return pipes.map((spec) => {
      const source = JSON.stringify([spec, spec.preset === undefined ? undefined : presets?.[spec.preset]]);
      let known = previous.get(spec.name);
      if (known?.source !== source || known.kit !== kits.get(known.pipe.kit)) {
        // A copy, since the caller may go on to change its project in place. `structuredClone` would box the numbers
        // of each point, and V8 then boxes those of every vector that shares a function with one.
        const [copy] = JSON.parse(source) as [PipeSpec];
        const resolved = resolvePipe(copy, presets);
        const kit = kits.get(resolved.kit);
        const pipe = fitToKit(resolved, kit);
        const shape = [isLadder(pipe), sectionOf(pipe), fixedPointsOf(pipe), pipe.kitRoom, hangOf(pipe)];
        known = { source, pipe, kit, routingKey: JSON.stringify([shape, ROUTING_SETTINGS.map((key) => pipe[key])]) };
      }
      this.byName.set(spec.name, known);
      return known.pipe;
    });
  }

  /** Changes with anything about a pipe that its route depends on, and not with its look. */
  routingKeyOf(pipe: Pipe): string {
    return this.byName.get(pipe.name)!.routingKey;
  }
}
