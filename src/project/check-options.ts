import type * as z from 'zod';
import { describeIssue } from './describe-issue.js';
import { InputError } from './input-error.js';

/** Throws an InputError that begins with `lead` and says what is wrong with each option. */
export function checkOptions(schema: z.ZodType, given: unknown, lead: string): void {
  const { error } = schema.safeParse(given, { error: describeIssue });
  if (!error) return;
  const causes = error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ` : '') + message);
  throw new InputError(`${lead}: ${causes.join('; ')}`);
}
