import { fitToKit } from '../kit/fit-pipe.js';
import type { Kit, Kits } from '../kit/kit.js';
import { isEqual } from '../math/equal.js';
import { PassList } from '../math/pass-list.js';
import type { Steps } from '../math/steps.js';
import { resolvePipe, type Pipe, type PipeSpec } from '../project/pipe.js';
import type { Preset } from '../project/presets.js';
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

/** A pipe with every setting filled in. */
export interface ResolvedPipe {
  name: string;
  pipe: Pipe;
  /** Changes with anything about the pipe that its route depends on, and not with its look. */
  routingKey: string;
}

interface Entry extends ResolvedPipe {
  /** Copies of the pipe as the project gave it, and of its preset if that is the project's own. */
  spec: PipeSpec;
  preset: Preset | null;
  kit?: Kit;
}

/** Comparing the data is quick, but a key that is set to `undefined` is only found to be no change as JSON. */
const isSameData = (a: unknown, b: unknown): boolean => isEqual(a, b) || JSON.stringify(a) === JSON.stringify(b);

/** `structuredClone` would box the numbers of each point, and V8 then those of every vector that shares a function with one. */
const copyOf = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;

function entryOf(given: PipeSpec, preset: Preset | null, presets: Project['presets'], kits: Kits): Entry {
  // The caller may go on to change its project in place.
  const spec = copyOf(given);
  const resolved = resolvePipe(spec, presets);
  const kit = kits.get(resolved.kit);
  const pipe = fitToKit(resolved, kit);
  const shape = [isLadder(pipe), sectionOf(pipe), fixedPointsOf(pipe), pipe.kitRoom, hangOf(pipe)];
  const routingKey = JSON.stringify([shape, ROUTING_SETTINGS.map((key) => pipe[key])]);
  return { name: spec.name, pipe, routingKey, spec, preset: preset && copyOf(preset), kit };
}

/** A project's pipes with every setting filled in. One whose settings did not change stays the same object. */
export class ResolvedPipes {
  private last = new PassList<Entry>();

  /** In file order. */
  *update({ pipes, presets }: Project, kits: Kits): Steps<PassList<ResolvedPipe>> {
    const entries: Entry[] = [];
    for (let i = 0; i < pipes.length; i++) {
      const spec = pipes[i];
      const preset = (spec.preset !== undefined && presets?.[spec.preset]) || null;
      const known = this.last.find(spec.name, i);
      const holds =
        known &&
        isSameData(known.spec, spec) &&
        isSameData(known.preset, preset) &&
        known.kit === kits.get(known.pipe.kit);
      if (holds) entries.push(known);
      else yield void entries.push(entryOf(spec, preset, presets, kits));
    }
    return (this.last = new PassList(entries));
  }
}
