import { quote } from '../project/describe-issue.js';
import { asciiCompatible, textOf } from '../project/file-text.js';
import { InputError } from '../project/input-error.js';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const BACKSLASH = 0x5c;
const LOWER_E = 0x65;
const LOWER_CASE_BIT = 0x20;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** The powers that a double holds exactly, so that dividing by one rounds correctly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const MAX_QUOTE_LENGTH = 12;
const A_NUMBER = 'a number such as -1.5';

const isLineBreak = (byte: number): boolean => byte === LINE_FEED || byte === RETURN;

/** Reads words and numbers straight from a text file's bytes: several times faster than splitting a string. */
export class TextScanner {
  private readonly bytes: Uint8Array;
  private at: number;

  constructor(
    bytes: Uint8Array,
    private readonly fileName: string,
  ) {
    this.bytes = asciiCompatible(bytes);
    this.at = BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte) ? BYTE_ORDER_MARK.length : 0;
  }

  /** Moves to the next word, on whichever line. False at the end of the file. */
  seekWord(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] <= SPACE) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Moves to the next word of this line, which a backslash may continue. False if a comment or nothing is left. */
  seekInLine(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === BACKSLASH && isLineBreak(bytes[this.at + 1])) {
        this.at += bytes[this.at + 1] === RETURN && bytes[this.at + 2] === LINE_FEED ? 2 : 1;
      } else if (byte > SPACE) return byte !== HASH;
      else if (isLineBreak(byte)) return false;
    }
    return false;
  }

  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && !isLineBreak(bytes[at])) at++;
    this.at = at;
  }

  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return textOf(this.bytes.subarray(start, this.at)).trim();
  }

  /** Passes over a word if it comes next, in either case. */
  takeWord(word: string): boolean {
    const { bytes, at } = this;
    for (let i = 0; i < word.length; i++) {
      if ((bytes[at + i] | LOWER_CASE_BIT) !== (word.charCodeAt(i) | LOWER_CASE_BIT)) return false;
    }
    if (bytes[at + word.length] > SPACE) return false;
    this.at += word.length;
    return true;
  }

  takeByte(byte: number): boolean {
    if (this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  skipWord(): void {
    while (this.bytes[this.at] > SPACE) this.at++;
  }

  /** The whole number that starts here, or 0 if none does. */
  integer(): number {
    const { bytes } = this;
    let { at } = this;
    const isNegative = bytes[at] === MINUS;
    if (isNegative || bytes[at] === PLUS) at++;
    let value = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) value = value * 10 + digit;
    this.at = at;
    return isNegative ? -value : value;
  }

  /** The next word of this line, which must be a finite number. */
  number(): number {
    const value = this.numberOr(NaN);
    if (!Number.isNaN(value)) return value;
    const endsEarly = !this.seekInLine() && !this.isAtEndOfFile();
    throw endsEarly ? this.error(`expected ${A_NUMBER}, but the line ends`) : this.unexpected(A_NUMBER);
  }

  /** Takes the next word of this line if it is a finite number. Exporters that follow the locale write 1,5 for 1.5. */
  numberOr(fallback: number): number {
    if (!this.seekInLine()) return fallback;
    const { bytes, at: start } = this;
    let at = start;
    const isNegative = bytes[at] === MINUS;
    if (isNegative || bytes[at] === PLUS) at++;
    let value = 0;
    let digits = 0;
    let digitsBeforePoint = -1;
    for (; ; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if ((bytes[at] === POINT || bytes[at] === COMMA) && digitsBeforePoint < 0) digitsBeforePoint = digits;
      else break;
    }
    let power = digitsBeforePoint < 0 ? 0 : digitsBeforePoint - digits;
    this.at = at;
    if ((bytes[at] | LOWER_CASE_BIT) === LOWER_E && bytes[at + 1] > SPACE) {
      this.at++;
      power += this.integer();
    }
    const factor = POWERS_OF_TEN[Math.abs(power)] ?? 10 ** Math.abs(power);
    value = power < 0 ? value / factor : value * factor;
    if (digits === 0 || !this.isAtEndOfWord() || !Number.isFinite(value)) {
      this.at = start;
      return fallback;
    }
    return isNegative ? -value : value;
  }

  isAtEndOfFile(): boolean {
    return this.at >= this.bytes.length;
  }

  isAtEndOfWord(): boolean {
    const byte = this.bytes[this.at];
    return !(byte > SPACE) || byte === HASH || byte === BACKSLASH;
  }

  /** An error that quotes the word at hand. */
  unexpected(expected: string): InputError {
    const { bytes, at } = this;
    let start = at;
    while (at - start < MAX_QUOTE_LENGTH && bytes[start - 1] > SPACE) start--;
    const [word] = textOf(bytes.subarray(start, at + 2 * MAX_QUOTE_LENGTH)).split(/\s/);
    if (this.isAtEndOfFile()) return this.error(`expected ${expected}, but the file is cut short`);
    return this.error(`expected ${expected}, but found ${quote(word)}`);
  }

  /** An error that names the line at hand. */
  error(cause: string): InputError {
    const { bytes } = this;
    let line = 1;
    for (let i = 0; i < this.at; i++) {
      if (bytes[i] === LINE_FEED || (bytes[i] === RETURN && bytes[i + 1] !== LINE_FEED)) line++;
    }
    return new InputError(`${this.fileName}, line ${line}: ${cause}`);
  }
}
