import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from './input-error.js';

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'this is not a number, true, false or text in straight double quotes',
  InvalidNumberFormat: 'this number is malformed',
  PropertyNameExpected: 'expected a key in double quotes; is there a comma too many?',
  ValueExpected: 'expected a value; is there a comma too many?',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected a closing }',
  CloseBracketExpected: 'expected a closing ]',
  EndOfFileExpected: 'expected the end of the file',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'this text has no closing quote',
  InvalidEscapeCharacter: 'a backslash in text must be doubled; paths may use / instead',
};

/** `JSON.parse` does not say where it stopped, so a second parser finds the place. */
function firstSyntaxError(text: string, fileName: string): InputError {
  const onError = (code: number, offset: number, _length: number, line: number, column: number): never => {
    const cause = offset >= text.trimEnd().length ? 'the file is cut short' : CAUSES[printParseErrorCode(code)];
    throw new InputError(`${fileName}, line ${line + 1}, column ${column + 1}: ${cause ?? 'this is not valid JSON'}`);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    if (error instanceof InputError) return error;
  }
  return new InputError(`${fileName}: this is not valid JSON`);
}

/** The limit on lists and objects. `JSON.parse` cannot be interrupted, and runs out of memory at a few times this. */
const MAX_BRACKETS = 8_000_000;

function checkBrackets(text: string, fileName: string): void {
  if (text.length <= 2 * MAX_BRACKETS) return;
  let count = 0;
  for (const bracket of '[{') for (let at = 0; (at = text.indexOf(bracket, at) + 1);) count++;
  if (count <= MAX_BRACKETS) return;
  throw new InputError(
    `${fileName}: has more than the limit of ${MAX_BRACKETS.toLocaleString('en')} lists and objects`,
  );
}

/** Parses a JSON file. Throws an InputError that names the line of a syntax error. */
export function parseJson(fileText: string, fileName: string): unknown {
  const text = fileText.replace(/^\uFEFF/, '');
  if (text.trim() === '') throw new InputError(`${fileName}: the file is empty`);
  checkBrackets(text, fileName);
  try {
    return JSON.parse(text);
  } catch {
    throw firstSyntaxError(text, fileName);
  }
}

/** Parses a file that holds one JSON object. */
export function parseJsonObject(fileText: string, fileName: string): Record<string, unknown> {
  const value = parseJson(fileText, fileName);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new InputError(`${fileName}: expected a JSON object, in { }`);
  }
  return value as Record<string, unknown>;
}
