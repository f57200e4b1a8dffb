import type { Vec3 } from '../math/vec3.js';
import { BODY_SETTINGS } from '../project/dress-settings.js';
import { InputError } from '../project/input-error.js';
import { PROJECT_LIMITS } from '../project/limits.js';
import { resolvePipe, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { sectionOf, type Section } from '../project/section.js';
import { cutAtTees, EndFinder, Ends, withSnappedEnds } from './junctions.js';
import type { Run } from './path-data.js';
import { noteOn } from './problems.js';
import { counted } from '../project/counted.js';
import { serviceNamed } from './services.js';
import { buildsAsRing, cutAtSharpCorners } from './sharp-corners.js';

/** A network of thousands of pipes would drown in what one pipe has by default. */
const BARE = { flangeEvery: 0, labelEvery: 0, supports: 'none' } as const;
/** Diameters. Bare pipes are bent as tightly as a long elbow, which spares two welds at every slight kink. */
const BEND_RADIUS = 1.5;
const LONGEST_LABEL = 60;
/** Leaves room for a number within the 200 characters that a name may have. */
const LONGEST_STEM = 190;

export interface Network {
  /** The project's pipes, and then the new ones. */
  pipes: PipeSpec[];
  /** The points where an end of a new pipe meets another end. */
  junctions: number;
  notes: string[];
}

/** The ends of an open path that lies in the project's own space. */
function endsOf({ path, closed, position, rotation, baked }: PipeSpec): Vec3[] {
  const isMoved = [...(position ?? []), ...(rotation ?? [])].some((value) => value !== 0);
  return path && path.length > 1 && !closed && !isMoved && !baked ? [path[0], path.at(-1)!] : [];
}

/** Gives each new pipe a name of its own: a repeat gets a number that no other pipe has or asks for. */
function nameUniquely(pipes: PipeSpec[], existing: readonly PipeSpec[]): void {
  const taken = new Set(existing.map(({ name }) => name));
  const wanted = new Set(pipes.map(({ name }) => name));
  const lastNumbers = new Map<string, number>();
  for (const pipe of pipes) {
    const stem = pipe.name;
    while (taken.has(pipe.name) || (pipe.name !== stem && wanted.has(pipe.name))) {
      lastNumbers.set(stem, (lastNumbers.get(stem) ?? 1) + 1);
      pipe.name = `${stem} ${lastNumbers.get(stem)}`;
    }
    taken.add(pipe.name);
  }
}

/** A service that is not one of ours is kept as the text of the pipe's labels. */
function specOf({ name, diameter, service: text }: Run, preset?: string): PipeSpec {
  const service = text === undefined ? undefined : serviceNamed(text);
  const bendRadius = Number((BEND_RADIUS * (diameter ?? BODY_SETTINGS.diameter.default)).toPrecision(9));
  return {
    name: name.slice(0, LONGEST_STEM),
    ...(preset === undefined ? { ...BARE, elbowType: 'bent', bendRadius } : { preset }),
    ...(diameter !== undefined && { diameter }),
    ...(service ? { service } : text !== undefined && { label: text.slice(0, LONGEST_LABEL) }),
  };
}

/** Takes the fittings off the ends that a new pipe shares, and counts those places. */
function openJunctions(existing: readonly PipeSpec[], added: PipeSpec[]): Omit<Network, 'notes'> {
  const meeting = new Map<string, number>();
  for (const end of [...existing, ...added].flatMap(endsOf))
    meeting.set(end.join(), (meeting.get(end.join()) ?? 0) + 1);
  const junctions = new Set(
    added
      .flatMap(endsOf)
      .map(String)
      .filter((key) => meeting.get(key)! > 1),
  );
  const pipes = [...existing, ...added].map((pipe): PipeSpec => {
    const [atStart, atEnd] = endsOf(pipe).map((end) => junctions.has(end.join()));
    if (!atStart && !atEnd) return pipe;
    return { ...pipe, ...(atStart && { startFitting: 'none' }), ...(atEnd && { endFitting: 'none' }) };
  });
  return { pipes, junctions: junctions.size };
}

/** Makes pipes of runs that are in the project's space. They join each other, and the ends of the project's paths. */
export function buildNetwork(given: Run[], project: Project, preset?: string): Network {
  const ends = new Ends();
  for (const end of project.pipes.flatMap(endsOf)) ends.snap(end);
  const snapped = given.map((run) => withSnappedEnds(run, ends));
  const runs = snapped.filter(({ points }) => points.length > 1);
  const finder = new EndFinder(ends.all);
  const meeting = new Map<Vec3, number>();
  for (const end of [...project.pipes.flatMap(endsOf), ...runs.flatMap(({ points }) => [points[0], points.at(-1)!])])
    meeting.set(end, (meeting.get(end) ?? 0) + 1);

  const sections = new Map<number | undefined, Section>();
  const cut = { atTees: [] as Run[], atCorners: [] as Run[] };
  let count = 0;
  const made = runs.flatMap((run): PipeSpec[] => {
    const spec = specOf(run, preset);
    const section = sections.get(run.diameter) ?? sectionOf(resolvePipe(spec, project.presets));
    sections.set(run.diameter, section);
    const parts = run.isLink ? [run.points] : cutAtTees(run.points, finder);
    // Lines that lie along each other are cut at each other's ends, so a small file can make millions of pipes.
    if ((count += parts.length) > PROJECT_LIMITS.pipes) {
      throw new InputError(
        `${run.place()}: split where they meet, the lines up to this one make more than the limit of ${PROJECT_LIMITS.pipes.toLocaleString('en')} pipes`,
      );
    }
    const isLoop = run.points[0] === run.points.at(-1) && meeting.get(run.points[0]) === 2;
    if (isLoop && parts.length === 1 && buildsAsRing(run.points, section))
      return [{ ...spec, path: run.points.slice(0, -1), closed: true }];
    // Where a loop happens to start is no junction, so it starts at its first tee instead.
    if (isLoop && parts.length > 1) parts.push([...parts.pop()!, ...parts.shift()!.slice(1)]);
    const paths = parts.flatMap((part) => cutAtSharpCorners(part, section));
    if (parts.length > 1) cut.atTees.push(run);
    if (paths.length > parts.length) cut.atCorners.push(run);
    return paths.map((path) => ({ ...spec, path: path.map((point): Vec3 => [...point]) }));
  });

  const identity = ({ path, diameter }: PipeSpec): string => JSON.stringify([path, diameter]);
  const present = new Set(project.pipes.map(identity));
  const added = present.size === 0 ? made : made.filter((pipe) => !present.has(identity(pipe)));
  nameUniquely(added, project.pipes);

  const noteOnRuns = (some: Run[], describe: (lines: string) => string): string[] =>
    noteOn(
      some.map(({ place }) => place),
      (count) => describe(counted(count, 'line')),
    );
  const notes = [
    ...noteOnRuns(
      snapped.filter(({ points }) => points.length < 2),
      (lines) => `Left out ${lines} with no length`,
    ),
    ...noteOnRuns(cut.atTees, (lines) => `Split ${lines} where another ends on it`),
    ...noteOnRuns(cut.atCorners, (lines) => `Split ${lines} at a corner too sharp to bend`),
    ...noteOnRuns(
      runs.filter(({ service }) => service !== undefined && !serviceNamed(service)),
      (lines) => `Kept the service of ${lines} as label text, since it is not one of Pipewright's`,
    ),
    ...(added.length < made.length
      ? [`Left out ${counted(made.length - added.length, 'pipe')} that the project already has.`]
      : []),
  ];
  return { ...openJunctions(project.pipes, added), notes };
}
