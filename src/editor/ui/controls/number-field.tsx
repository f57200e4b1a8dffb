import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { denoise } from '../../actions/format.js';
import type { Vec3 } from '../../../math/vec3.js';
import { COORDINATE_LIMIT } from '../../../project/setting.js';
import { readArithmetic } from './arithmetic.js';
import { common, editOfItem, type Edit } from './edit.js';
import { fitTo, scrub, stepFor, stepped, type NumberRange } from './scrub.js';
import { TextField } from './text-field.js';

interface NumberFieldProps {
  label: string;
  /** Undefined where the selected things differ. */
  value: number | undefined;
  range: NumberRange;
  edit: Edit<number>;
  /** Marks the field with its axis's colour, in place of its unit. */
  axis?: string;
}

/** Three fields share a row, so each has room for only this many decimals. */
const AXIS_DIGITS = 3;

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** The one number field: drag it, type a number or arithmetic in it, or press the arrow keys. */
export function NumberField({ label, value, range, edit, axis }: NumberFieldProps): VNode {
  const arrowHeld = useRef(false);
  const releaseArrow = (): void => {
    if (arrowHeld.current) edit.end?.();
    arrowHeld.current = false;
  };
  const pressArrow = (event: KeyboardEvent): void => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    if (!arrowHeld.current) edit.begin?.();
    arrowHeld.current = true;
    edit.change((old) => stepped(range, old, ARROWS[event.key] * stepFor(range, event)));
  };
  const commit = (text: string): void => {
    if (text.trim() === '') return;
    const update = readArithmetic(text, range.unit);
    if (update) edit.change((old) => fitTo(range, update(old)));
    else edit.refuse?.(`"${text}" is not a number. Try 1.5, 3 / 4 or *= 2.`);
  };
  const press = (event: PointerEvent): void => {
    const input = (event.currentTarget as Element).querySelector('input')!;
    if (document.activeElement !== input && !input.matches(':disabled')) scrub(event, range, edit, () => input.focus());
  };
  return (
    <span class="field number" data-axis={axis} onPointerDown={press}>
      <TextField
        aria-label={label}
        inputMode="decimal"
        value={value === undefined ? undefined : String(axis ? Number(value.toFixed(AXIS_DIGITS)) : denoise(value))}
        onCommit={commit}
        onDone={releaseArrow}
        onKeyDown={pressArrow}
        onKeyUp={releaseArrow}
        onFocus={(event) => event.currentTarget.select()}
      />
      {!axis && range.unit && <span class="unit">{range.unit}</span>}
    </span>
  );
}

export function vectorRange(unit: string): NumberRange {
  return { min: -COORDINATE_LIMIT, max: COORDINATE_LIMIT, step: unit === '°' ? 1 : 0.05, unit };
}

interface VectorFieldProps {
  label: string;
  values: readonly Vec3[];
  range: NumberRange;
  edit: Edit<Vec3>;
}

/** Three number fields. Each writes its own axis alone. */
export function VectorField({ label, values, range, edit }: VectorFieldProps): VNode {
  return (
    <span class="vector">
      {['X', 'Y', 'Z'].map((axis, index) => (
        <NumberField
          key={axis}
          label={`${label} ${axis}`}
          axis={axis}
          value={common(values.map((vector) => vector[index]))}
          range={range}
          edit={editOfItem(edit, index)}
        />
      ))}
    </span>
  );
}
