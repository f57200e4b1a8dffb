// Which pipes belong to a fill, and which of them the user has made their own.
import { mainsOf, reachedFrom } from './branches.js';
import type { FillRecord } from './fill-settings.js';
import type { PipeSpec } from './pipe.js';
import type { Project } from './project.js';

/** What a fill does to a project. */
export interface FillResult {
  name: string;
  record: FillRecord;
  /** The pipes that go after the project's own. */
  added: PipeSpec[];
  /** The names of the pipes that the fill had made before and now replaces, and of those that it leaves as they are. */
  removed: string[];
  kept: string[];
}

/** These say how the editor shows a pipe, or what it noted of the level, and not what the pipe is. */
const NOT_EDITS = new Set(['name', 'hidden', 'frozen', 'nearby', 'startAtPose', 'endAtPose']);

const sorted = (_: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The FNV-1a hash of a pipe's settings, in whatever order they are written. */
export function checksumOf(pipe: PipeSpec): string {
  const text = JSON.stringify(Object.fromEntries(Object.entries(pipe).filter(([key]) => !NOT_EDITS.has(key))), sorted);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

export const findFill = ({ fills = {} }: Pick<Project, 'fills'>, name: string): FillRecord | undefined =>
  Object.hasOwn(fills, name) ? fills[name] : undefined;

export const pipesOfFill = ({ pipes }: Project, record: FillRecord): PipeSpec[] =>
  pipes.filter(({ name }) => Object.hasOwn(record.pipes, name));

export function newFillName(project: Project): string {
  for (let number = 1; ; number++) if (!findFill(project, `Fill ${number}`)) return `Fill ${number}`;
}

/**
 * The pipes of a fill that may be replaced, among those that `isChosen` picks. Any that the user has edited stays, and so
 * do the mains, the bundle and the sprinkler heads of a pipe that stays.
 */
export function replaceablePipes(
  project: Project,
  record: FillRecord,
  isChosen: (pipe: PipeSpec) => boolean = () => true,
): Set<string> {
  const [byName, mates, heads] = [
    new Map<string, PipeSpec>(),
    new Map<string, string[]>(),
    new Map<string, string[]>(),
  ];
  const file = (table: Map<string, string[]>, key: string, name: string): unknown =>
    table.get(key)?.push(name) ?? table.set(key, [name]);
  for (const pipe of project.pipes) {
    byName.set(pipe.name, pipe);
    if (pipe.bundle) file(mates, pipe.bundle, pipe.name);
    if (pipe.startOn !== undefined && pipe.endFitting === 'sprinkler-head') file(heads, pipe.startOn, pipe.name);
  }
  const isAsMade = (pipe: PipeSpec): boolean =>
    Object.hasOwn(record.pipes, pipe.name) &&
    record.pipes[pipe.name] === checksumOf(pipe) &&
    pipe.shaped?.bundle?.offsets.length === (pipe.shaped?.bundle && mates.get(pipe.bundle ?? '')?.length);
  const staying = reachedFrom(
    project.pipes.flatMap((pipe) => (isChosen(pipe) && isAsMade(pipe) ? [] : pipe.name)),
    (name) => {
      const pipe = byName.get(name);
      return pipe ? [...mainsOf(pipe), ...(mates.get(pipe.bundle ?? '') ?? []), ...(heads.get(name) ?? [])] : [];
    },
  );
  return new Set([...byName.keys()].filter((name) => !staying.has(name)));
}

export function withFill(project: Project, { name, record, added, removed }: FillResult): Project {
  const gone = new Set(removed);
  // A name that an older fill remembers for a deleted pipe now belongs to this one.
  const taken = new Set(added.map((pipe) => pipe.name));
  const others = Object.entries(project.fills ?? {}).map(([key, other]): [string, FillRecord] => [
    key,
    { ...other, pipes: Object.fromEntries(Object.entries(other.pipes).filter(([pipe]) => !taken.has(pipe))) },
  ]);
  return {
    ...project,
    pipes: [...project.pipes.filter((pipe) => !gone.has(pipe.name)), ...added],
    fills: { ...Object.fromEntries(others), [name]: record },
  };
}

/** The fills of a project whose pipes become `pipes`, one for one, by no edit of the user's. Those stay as good as new. */
export function renewedFills({ pipes: before, fills }: Project, pipes: PipeSpec[]): Pick<Project, 'fills'> {
  if (!fills) return {};
  const renewed = Object.entries(fills).map(([name, record]): [string, FillRecord] => {
    const changes = pipes.flatMap((pipe, i) =>
      pipe !== before[i] && Object.hasOwn(record.pipes, pipe.name) && record.pipes[pipe.name] === checksumOf(before[i])
        ? [[pipe.name, checksumOf(pipe)] as const]
        : [],
    );
    return [
      name,
      changes.length > 0 ? { ...record, pipes: { ...record.pipes, ...Object.fromEntries(changes) } } : record,
    ];
  });
  return { fills: renewed.every(([name, record]) => record === fills[name]) ? fills : Object.fromEntries(renewed) };
}

/** Forgets the fills that have no pipes left, and keeps the others on their level once those in `goneLevels` are deleted. */
export function tidyFills(project: Project, goneLevels: ReadonlySet<number>): void {
  for (const [name, record] of Object.entries(project.fills ?? {})) {
    const { level = -1 } = record;
    if (goneLevels.has(level) || pipesOfFill(project, record).length === 0) delete project.fills![name];
    else if (level > 0) record.level = level - [...goneLevels].filter((gone) => gone < level).length;
  }
  if (Object.keys(project.fills ?? {}).length === 0) delete project.fills;
}
