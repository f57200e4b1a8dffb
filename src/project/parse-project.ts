import { describeIssue, quote, suggestion } from './describe-issue.js';
import { InputError } from './input-error.js';
import { parseJsonObject } from './parse-json.js';
import { findPreset } from './pipe.js';
import { BUILT_IN_PRESETS } from './presets.js';
import { PROJECT_VERSION, projectSchema, type Project } from './project.js';

export { formatProject } from './format-project.js';

export const PROJECT_LIMITS = {
  characters: 256 * 2 ** 20,
  levels: 20_000,
  pipes: 100_000,
  viasInPipe: 1000,
  pathPointsInPipe: 100_000,
  points: 2_000_000,
};

const PROBLEMS_SHOWN = 5;

interface Problem {
  path: PropertyKey[];
  message: string;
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

/** Counted before validation, whose time grows with these. */
function sizeProblems(data: Json): Problem[] {
  const problems: Problem[] = [];
  const check = (path: PropertyKey[], count: number, limit: number, things: string): number => {
    if (count > limit) problems.push({ path, message: `has ${count} ${things}; the limit is ${limit}` });
    return count;
  };
  check([], listOf(data.levels).length, PROJECT_LIMITS.levels, 'levels');
  check([], listOf(data.pipes).length, PROJECT_LIMITS.pipes, 'pipes');
  let points = 0;
  listOf(data.pipes).forEach((pipe, index) => {
    points += check(['pipes', index, 'via'], listOf(pipe?.via).length, PROJECT_LIMITS.viasInPipe, 'points');
    for (const key of ['path', 'locked']) {
      points += check(['pipes', index, key], listOf(pipe?.[key]).length, PROJECT_LIMITS.pathPointsInPipe, 'points');
    }
  });
  check([], points, PROJECT_LIMITS.points, 'points');
  return problems;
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

/** Checks a project that is already an object. Throws an InputError that lists its first few problems. */
export function validateProject(data: Json, fileName: string): Project {
  if (typeof data.version === 'number' && data.version > PROJECT_VERSION) {
    throw new InputError(
      `${fileName}: this project is version ${data.version}, and this Pipewright reads up to version ${PROJECT_VERSION}; update Pipewright to open it`,
    );
  }
  refuse(sizeProblems(data), data, fileName);
  const result = projectSchema.safeParse({ version: 1, ...data }, { error: describeIssue });
  refuse(result.error?.issues ?? [], data, fileName);
  const project = result.data as Project;
  refuse(referenceProblems(project), data, fileName);
  return project;
}

/** Reads the text of a project file. `fileName` is for messages. */
export function parseProject(text: string, fileName: string): Project {
  if (text.length > PROJECT_LIMITS.characters) {
    throw new InputError(`${fileName}: a project file may be at most ${PROJECT_LIMITS.characters / 2 ** 20} MB`);
  }
  return validateProject(parseJsonObject(text, fileName), fileName);
}
