import { boundsOfPoints } from '../math/bounds.js';
import { polylineLength } from '../math/segments.js';
import { lerp, type Vec3 } from '../math/vec3.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Polyline } from './path-data.js';

const NUMBERED = /^(.*) \d+$/s;

const lengthOf = ({ path }: PipeSpec): number => polylineLength(path!);

/** Whether two lines lie over each other in plan, whatever their heights. */
function isInSamePlace(a: Vec3[], b: Vec3[]): boolean {
  const [first, second] = [a, b].map(boundsOfPoints).map(({ min, max }) => lerp(min, max, 0.5));
  return Math.hypot(first[0] - second[0], first[2] - second[2]) < Math.min(polylineLength(a), polylineLength(b)) / 2;
}

/** The project's path pipes by the name of their line: `Main`, and each `Main 2` that is not the name of another line. */
function familiesOf(lineNames: Set<string>, pipes: readonly PipeSpec[]): Map<string, Set<PipeSpec>> {
  const taken = new Set(pipes.map(({ name }) => name));
  const families = new Map([...lineNames].filter((name) => taken.has(name)).map((name) => [name, new Set<PipeSpec>()]));
  for (const pipe of pipes.filter(({ path }) => path))
    families.get(lineNames.has(pipe.name) ? pipe.name : (NUMBERED.exec(pipe.name)?.[1] ?? ''))?.add(pipe);
  return families;
}

/**
 * For each run, the pipes that an earlier import made of the line with its name. A line that was split became several
 * numbered pipes, end to end. A pipe from another file may be named and placed just so too, so they are only taken
 * while they bring the length nearer to the run's. A line that its file does not name must also be in the same place.
 */
export function findEarlierPipes(runs: readonly Polyline[], pipes: readonly PipeSpec[]): PipeSpec[][] {
  const families = familiesOf(new Set(runs.map(({ name }) => name)), pipes);
  const byStart = new Map<string, PipeSpec[]>();
  for (const pipe of [...families.values()].flatMap((family) => [...family])) {
    const start = pipe.path![0].join();
    byStart.set(start, [...(byStart.get(start) ?? []), pipe]);
  }
  return runs.map(({ name, points, isUnnamed }) => {
    const family = families.get(name) ?? new Set<PipeSpec>();
    const chain: PipeSpec[] = [];
    let missing = polylineLength(points);
    let pipe = family.values().next().value;
    while (pipe && (chain.length === 0 || missing > lengthOf(pipe) / 2)) {
      family.delete(pipe);
      chain.push(pipe);
      missing -= lengthOf(pipe);
      pipe = byStart.get(pipe.path!.at(-1)!.join())?.find((next) => family.has(next));
    }
    return isUnnamed &&
      chain.length > 0 &&
      !isInSamePlace(
        points,
        chain.flatMap(({ path }) => path!),
      )
      ? []
      : chain;
  });
}
