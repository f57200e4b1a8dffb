import { quote } from '../../project/describe-issue.js';
import type { DecimalMark } from '../path-data.js';
import { BadValue } from '../row-errors.js';

/** Such as 1,250 or 1.250: one and a quarter, or over a thousand. */
const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FORMS: Record<DecimalMark, RegExp> = {
  point: /^[+-]?((\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  comma: /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
const MAX_NUMBER_LENGTH = 64;

const tidy = (text: string): string => text.replace(/^[−–]/, '-').replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '');

/** The decimal mark of a number, if only one of the two makes it valid. */
export function markShownBy(text: string): DecimalMark | undefined {
  if (text.length > MAX_NUMBER_LENGTH) return undefined;
  const number = tidy(text);
  const isPoint = FORMS.point.test(number);
  if (isPoint === FORMS.comma.test(number)) return undefined;
  return isPoint ? 'point' : 'comma';
}

/** A finite number as people write it. `decimal` settles one that reads both ways, and `what` is for messages. */
export function parseNumber(value: unknown, what: string, decimal?: DecimalMark): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (value === undefined || value === null) throw new BadValue(`${what} is missing`);
  const text = typeof value === 'string' && value.length <= MAX_NUMBER_LENGTH ? tidy(value.trim()) : '';
  const isAmbiguous = AMBIGUOUS_NUMBER.test(text);
  if (isAmbiguous && !decimal) {
    throw new BadValue(
      `${what} ${quote(value)} may be ${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}; say what the decimal mark is (--decimal point or comma)`,
    );
  }
  const mark = isAmbiguous ? decimal! : FORMS.point.test(text) ? 'point' : 'comma';
  const number = Number(mark === 'point' ? text.replaceAll(',', '') : text.replaceAll('.', '').replace(',', '.'));
  if (!FORMS[mark].test(text) || !Number.isFinite(number))
    throw new BadValue(`${what} must be a number, not ${quote(value)}`);
  return number;
}
