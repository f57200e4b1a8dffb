import { dequal } from 'dequal';
import type { Vec3 } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { BODY_SETTINGS } from '../project/dress-settings.js';
import { InputError } from '../project/input-error.js';
import { PROJECT_LIMITS } from '../project/limits.js';
import { PIPE_SETTINGS, resolvePipe, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { sectionOf, type Section } from '../project/section.js';
import { applyPreset } from '../project/presets.js';
import { findEarlierPipes } from './earlier-import.js';
import { endsOf, openJunctions } from './end-fittings.js';
import { cutAtTees, Ends, withSnappedEnds } from './junctions.js';
import type { Polyline } from './path-data.js';
import { noteOn } from './row-errors.js';
import { counted } from '../project/counted.js';
import { serviceNamed } from './services.js';
import { buildsAsRing, cutAtSharpCorners } from './sharp-corners.js';

/** Imported pipes get no flanges, labels or supports, because a large network would have far too many. */
const BARE = { flangeEvery: 0, labelEvery: 0, supports: 'none' } as const;
/** The bend radius in diameters. Bending the pipe as tightly as a long elbow avoids two welds at every slight kink. */
const BEND_RADIUS = 1.5;
const MAX_LABEL_LENGTH = 60;

export interface Network {
  /** The project's pipes, and then the new ones. */
  pipes: PipeSpec[];
  added: number;
  updated: number;
  /** The points where an end of a new pipe meets another end. */
  junctions: number;
  notes: string[];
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

const bendRadiusFor = (diameter = BODY_SETTINGS.diameter.default): number =>
  Number((BEND_RADIUS * diameter).toPrecision(9));

/** A service that is not one of ours is kept as the text of the pipe's labels. */
function specOf({ name, diameter, service: text }: Polyline, preset?: string): PipeSpec {
  const service = text === undefined ? undefined : serviceNamed(text);
  return {
    name,
    ...(preset === undefined ? { ...BARE, elbowType: 'bent', bendRadius: bendRadiusFor(diameter) } : { preset }),
    ...(diameter !== undefined && { diameter }),
    ...(service ? { service } : text !== undefined && { label: text.slice(0, MAX_LABEL_LENGTH) }),
  };
}

/** What a new piece of a line takes from the pieces that the project has: their settings, but no ends or hand edits. */
function lookOf(pipe: PipeSpec): Partial<PipeSpec> {
  const isShared = (key: string): boolean => key === 'preset' || (key in PIPE_SETTINGS && !key.endsWith('Fitting'));
  return Object.fromEntries(Object.entries(pipe).filter(([key]) => isShared(key)));
}

/** An earlier pipe with what the file now says of it. What the user has set on it since is kept. */
function updated(earlier: PipeSpec, { path, closed, diameter, service, label, preset }: PipeSpec): PipeSpec {
  const followsSize = diameter !== undefined && earlier.bendRadius === bendRadiusFor(earlier.diameter);
  const base = preset === undefined || preset === earlier.preset ? earlier : applyPreset(earlier, preset);
  const pipe: PipeSpec = { ...base, path, closed };
  if (!closed) delete pipe.closed;
  if (diameter !== undefined) pipe.diameter = diameter;
  if (followsSize && base === earlier) pipe.bendRadius = bendRadiusFor(diameter);
  return { ...pipe, ...(service && { service }), ...(label && { label }) };
}

/** Makes pipes of runs that are in the project's space. They join each other, and the ends of the project's paths. */
export function buildNetwork(given: Polyline[], project: Project, preset?: string): Network {
  const earlier = findEarlierPipes(given, project.pipes);
  const isProtected = (index: number): boolean => earlier[index].some(({ baked, frozen }) => baked ?? frozen);
  const outdated = new Set(earlier.filter((_, index) => !isProtected(index)).flat());
  const standingEnds = project.pipes.filter((pipe) => !outdated.has(pipe)).flatMap(endsOf);
  const ends = new Ends();
  for (const end of standingEnds) ends.snap(end);
  const snapped = given.flatMap((run, index) =>
    isProtected(index) ? [] : { earlier: earlier[index], ...withSnappedEnds(run, ends) },
  );
  const runs = snapped.filter(({ points }) => points.length > 1);
  const meeting = new Map<Vec3, number>();
  for (const end of [...standingEnds, ...runs.flatMap(({ points }) => [points[0], points.at(-1)!])])
    meeting.set(end, (meeting.get(end) ?? 0) + 1);

  const sections = new Map<number | undefined, Section>();
  const cut = { atTees: [] as Polyline[], atCorners: [] as Polyline[] };
  let count = 0;
  const pipesOf = (run: Polyline): PipeSpec[] => {
    const spec = specOf(run, preset);
    const section = sections.get(run.diameter) ?? sectionOf(resolvePipe(spec, project.presets));
    sections.set(run.diameter, section);
    const parts = run.isLink ? [run.points] : cutAtTees(run.points, ends);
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
  };

  const successors = new Map<PipeSpec, PipeSpec>();
  /** By the name of a piece that its line no longer has, the name of the last piece that it does have. */
  const removed = new Map<string, string>();
  const made = runs.flatMap((run) => {
    const [pieces, old] = [pipesOf(run), run.earlier];
    old.forEach((pipe, i) => {
      if (i < pieces.length) successors.set(pipe, updated(pipe, pieces[i]));
      else removed.set(pipe.name, old[pieces.length - 1].name);
    });
    const extra = pieces.slice(old.length);
    return old.length === 0 ? extra : extra.map((piece) => updated({ ...lookOf(old[0]), name: piece.name }, piece));
  });
  const kept = project.pipes
    .filter(({ name }) => !removed.has(name))
    .map((pipe) => {
      const copy = successors.get(pipe) ?? pipe;
      const [startOn, endOn] = [removed.get(pipe.startOn ?? ''), removed.get(pipe.endOn ?? '')];
      return { ...copy, ...(startOn && { startOn }), ...(endOn && { endOn }) };
    });

  const identity = ({ path, diameter }: PipeSpec): string => JSON.stringify([path, diameter]);
  const present = new Set(kept.map(identity));
  const added = present.size === 0 ? made : made.filter((pipe) => !present.has(identity(pipe)));
  nameUniquely(added, project.pipes);
  const changed = [...successors].filter(([before, after]) => !dequal(before, after)).map(([, after]) => after);
  const repeats = made.length - added.length + successors.size - changed.length;
  const updatedNames = [...changed.map(({ name }) => name), ...removed.keys()];

  const noteOnRuns = (some: Polyline[], describe: (lines: string) => string): string[] =>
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
    ...noteOnRuns(
      given.filter((_, index) => isProtected(index)),
      (lines) => `Left out ${lines} whose pipe is baked in place or padlocked; release the pipe to update it`,
    ),
    ...noteOn(
      updatedNames.map((name) => () => quote(name)),
      (count) => `Updated ${counted(count, 'pipe')} by name`,
    ),
    ...(repeats > 0 ? [`Left out ${counted(repeats, 'pipe')} that the project already has.`] : []),
  ];
  const joined = openJunctions([...kept, ...added], [...changed, ...added], project.pipes);
  return { ...joined, added: added.length, updated: updatedNames.length, notes };
}
