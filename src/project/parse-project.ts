import { finish, mapInSteps, type Steps } from '../math/steps.js';
import { describeIssue, quote, suggestion } from './describe-issue.js';
import { checkFileSize, textOf } from './file-text.js';
import { withDefaults } from './generate-settings.js';
import { InputError } from './input-error.js';
import { cornersAmong, PROJECT_LIMITS } from './limits.js';
import { parseJsonObject } from './parse-json.js';
import { findPreset, soundPipe } from './pipe.js';
import { BUILT_IN_PRESETS } from './presets.js';
import { PROJECT_VERSION, projectSchema, type Project } from './project.js';

export { formatProject } from './format-project.js';

const PROBLEMS_SHOWN = 5;
const SAMPLE = { items: 100, depth: 8 };

interface Problem {
  path: PropertyKey[];
  message: string;
}

interface Match {
  project?: Project;
  problems: Problem[];
}

type Json = Record<string, unknown>;

const listOf = (value: unknown): (Json | null)[] => (Array.isArray(value) ? (value as (Json | null)[]) : []);

/** Such as `pipes[2].diameter (pipe "steam")`. */
function describePlace(path: PropertyKey[], data: Json): string {
  const steps = path.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^\w+$/.test(String(key)) ? `.${String(key)}` : `[${quote(key)}]`;
  });
  const name = path[0] === 'pipes' ? listOf(data.pipes)[path[1] as number]?.name : undefined;
  return steps.join('').replace(/^\./, '') + (typeof name === 'string' ? ` (pipe ${quote(name)})` : '');
}

function refuse(problems: Problem[], data: Json, fileName: string): void {
  if (problems.length === 0) return;
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => `${fileName}${path.length > 0 ? `, ${describePlace(path, data)}` : ''}: ${message}`);
  if (problems.length > PROBLEMS_SHOWN) lines.push(`and ${problems.length - PROBLEMS_SHOWN} more`);
  throw new InputError(lines.join('\n'));
}

/** Checks the lengths of lists before validation, because validating very long lists is slow. */
function sizeProblems(data: Json): Problem[] {
  const problems: Problem[] = [];
  const check = (path: PropertyKey[], count: number, limit: number, things: string): number => {
    if (count > limit) problems.push({ path, message: `has ${count} ${things}; the limit is ${limit}` });
    return count;
  };
  check([], listOf(data.levels).length, PROJECT_LIMITS.levels, 'levels');
  check([], listOf(data.pipes).length, PROJECT_LIMITS.pipes, 'pipes');
  let corners = 0;
  listOf(data.pipes).forEach((pipe, index) => {
    corners += check(['pipes', index, 'via'], listOf(pipe?.via).length, PROJECT_LIMITS.viasInPipe, 'points');
    for (const key of ['added', 'removed']) {
      check(['pipes', index, key], listOf(pipe?.[key]).length, PROJECT_LIMITS.editsInPipe, 'items');
    }
    for (const key of ['path', 'locked']) {
      const points = listOf(pipe?.[key]).length;
      corners += cornersAmong(check(['pipes', index, key], points, PROJECT_LIMITS.pathPointsInPipe, 'points'));
    }
  });
  check([], corners, PROJECT_LIMITS.corners, 'corners');
  return problems;
}

function tileProblems({ levels }: Project): Problem[] {
  const generated = levels.flatMap(({ generate }) => (generate ? withDefaults(generate) : []));
  const tiles = generated.reduce((total, { width, depth }) => total + width * depth, 0);
  const message = `has ${tiles} generated tiles; the limit is ${PROJECT_LIMITS.tiles}`;
  return tiles > PROJECT_LIMITS.tiles ? [{ path: [], message }] : [];
}

function referenceProblems({ pipes, presets }: Project): Problem[] {
  const problems: Problem[] = [];
  const firstByName = new Map<string, number>();
  pipes.forEach(({ name, preset }, index) => {
    const first = firstByName.get(name);
    if (first === undefined) firstByName.set(name, index);
    else problems.push({ path: ['pipes', index], message: `pipes[${first}] has this name too; names must differ` });

    if (preset !== undefined && !findPreset(preset, presets)) {
      const known = Object.keys({ ...BUILT_IN_PRESETS, ...presets });
      const hint = problems.length < PROBLEMS_SHOWN ? suggestion(preset, known) : '';
      problems.push({ path: ['pipes', index, 'preset'], message: `there is no preset ${quote(preset)}${hint}` });
    }
  });
  return problems;
}

/** A value with only the first few items of each of its lists. */
function sampleOf(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > SAMPLE.depth) return value;
  if (Array.isArray(value)) return value.slice(0, SAMPLE.items).map((item) => sampleOf(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value)
      .slice(0, SAMPLE.items)
      .map(([key, item]) => [key, sampleOf(item, depth + 1)]),
  );
}

function* matchSchema(data: Json): Steps<Match> {
  const match = (value: unknown): Match => {
    const { data: project, error } = projectSchema.safeParse(value, { error: describeIssue });
    return { project, problems: error?.issues ?? [] };
  };
  try {
    const pipes = yield* mapInSteps(listOf(data.pipes), soundPipe);
    // Only the whole schema says what is wrong, and where.
    if (pipes.length === 0 || !pipes.every((pipe) => pipe !== undefined)) return match(data);
    const { project, problems } = match({ ...data, pipes: [] });
    return { project: project && { ...project, pipes }, problems };
  } catch (error) {
    // Zod overflows the stack on about 100,000 problems, as when every point of a long path is wrong alike.
    if (!(error instanceof RangeError)) throw error;
    const shown = match(sampleOf(data)).problems.slice(0, PROBLEMS_SHOWN - 1);
    return { problems: [...shown, { path: [], message: 'has too many mistakes to list' }] };
  }
}

/** `validateProject`, with a pause after each pipe. */
export function* validateInSteps(data: Json, fileName: string): Steps<Project> {
  if (typeof data.version === 'number' && data.version > PROJECT_VERSION) {
    throw new InputError(
      `${fileName}: this project is version ${data.version}, and this Pipewright reads up to version ${PROJECT_VERSION}; update Pipewright to open it`,
    );
  }
  refuse(sizeProblems(data), data, fileName);
  const matched = yield* matchSchema({ version: 1, ...data });
  refuse(matched.problems, data, fileName);
  const project = matched.project!;
  refuse([...tileProblems(project), ...referenceProblems(project)], data, fileName);
  return project;
}

/** Checks a project that is already an object. Throws an InputError that lists its first few problems. */
export const validateProject = (data: Json, fileName: string): Project => finish(validateInSteps(data, fileName));

/** Reads a project file, given as text or as bytes. `fileName` is for messages. */
export function parseProject(content: string | Uint8Array, fileName: string): Project {
  checkFileSize(fileName, content.length, PROJECT_LIMITS.bytes);
  const text = typeof content === 'string' ? content : textOf(content);
  return validateProject(parseJsonObject(text, fileName), fileName);
}
