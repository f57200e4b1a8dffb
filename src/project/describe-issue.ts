import { distance } from 'fastest-levenshtein';
import * as z from 'zod';

const MAX_QUOTE_LENGTH = 60;
const KEYS_SHOWN = 5;

/** A value as messages quote it. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
}

const bare = (word: string): string =>
  word
    .slice(0, MAX_QUOTE_LENGTH)
    .toLowerCase()
    .replace(/[\s_]|(?<=.)-/g, '');

/** `; did you mean "x"?` if one of the known words is close, else nothing. */
export function suggestion(word: unknown, known: readonly string[]): string {
  if (typeof word !== 'string') return '';
  const typed = bare(word);
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(typed, bare(candidate)) }))
    .filter(({ candidate, edits }) => edits <= Math.ceil(typed.length / 3) || bare(candidate).startsWith(typed))
    .sort((a, b) => a.edits - b.edits);
  return best ? `; did you mean "${best.candidate}"?` : '';
}

const TYPE_NAMES: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list, in [ ]',
  tuple: 'three numbers, such as [0, 1, 0]',
  object: 'an object, in { }',
  record: 'an object, in { }',
};

function describeSize(issue: z.core.$ZodRawIssue & { origin: string }, bound: string): string {
  if (issue.inst instanceof z.ZodTuple) return `must be ${TYPE_NAMES.tuple}`;
  if (issue.origin === 'array') return `must have ${bound} items`;
  if (issue.origin === 'string') return issue.input === '' ? 'must not be empty' : `must have ${bound} characters`;
  return `must be ${bound}, not ${quote(issue.input)}`;
}

/** Says in a user's words what is wrong with a value. A schema's own message takes precedence. */
export function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const shown = issue.keys.slice(0, KEYS_SHOWN).map((key) => `unknown key ${quote(key)}${suggestion(key, known)}`);
      return [...shown, ...(issue.keys.length > KEYS_SHOWN ? [`${issue.keys.length - KEYS_SHOWN} more`] : [])].join(
        ' and ',
      );
    }
    case 'invalid_value': {
      if (issue.values.length === 1) return `must be ${quote(issue.values[0])}, not ${quote(issue.input)}`;
      const choices = issue.values.map(String);
      const hint = suggestion(issue.input, choices) || `; use one of ${choices.join(', ')}`;
      return `${quote(issue.input)} is not a choice${hint}`;
    }
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing';
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${quote(issue.input)}`;
    case 'too_small':
      return describeSize(issue, `${issue.inclusive === false ? 'more than' : 'at least'} ${issue.minimum}`);
    case 'too_big':
      return describeSize(issue, `${issue.inclusive === false ? 'less than' : 'at most'} ${issue.maximum}`);
    case 'invalid_union': {
      // The branch of the right type is the one that the user meant.
      const branches = issue.errors.map(([first]) => first);
      const meant = branches.find(({ path }) => path.length > 0) ?? branches[0];
      return meant?.message;
    }
    default:
      return undefined;
  }
}
