import jsep from 'jsep';

const OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

const METRES_IN: Record<string, number> = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254, ft: 0.3048 };
const NUMBER_WITH_UNIT = /([\d.]+)\s*(mm|cm|m|in|ft)\b/g;
/** Matches the decimal comma in `1,5` and `0,250`, but not in `1,250`, where it could be a thousands separator. */
const DECIMAL_COMMA = /(?<=\d),(?!\d{3}\b)(?=\d)|(?<=(?<![\d.])0),(?=\d)/g;

function evaluate(node: jsep.CoreExpression): number {
  const of = (child: jsep.Expression): number => evaluate(child as jsep.CoreExpression);
  if (node.type === 'Literal' && typeof node.value === 'number') return node.value;
  if (node.type === 'UnaryExpression') return OPERATORS[node.operator]?.(0, of(node.argument)) ?? NaN;
  if (node.type === 'BinaryExpression') return OPERATORS[node.operator]?.(of(node.left), of(node.right)) ?? NaN;
  return NaN;
}

/**
 * Reads what was typed in a number field: `1.5`, `(3 + 4) / 2`, `*= 2`, or `80 mm` where the unit is metres.
 * Returns the new value as a function of the old one, or undefined for anything else.
 */
export function readArithmetic(text: string, unit = ''): ((old: number) => number) | undefined {
  const [, relative, typed] = /^\s*(?:([-+*/])=)?(.*)$/s.exec(text.toLowerCase().replaceAll('−', '-'))!;
  const plain = typed.replace(DECIMAL_COMMA, '.');
  const expression =
    unit === 'm'
      ? plain.replace(NUMBER_WITH_UNIT, (_, amount: string, name: string) => `(${amount} * ${METRES_IN[name]})`)
      : plain.replace(unit, '');
  try {
    const value = evaluate(jsep(expression) as jsep.CoreExpression);
    const update = relative ? (old: number): number => OPERATORS[relative](old, value) : (): number => value;
    return Number.isFinite(update(1)) ? update : undefined;
  } catch {
    return undefined;
  }
}
