import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Vec3 } from '../../../math/vec3.js';
import { AXIS_DIRECTIONS, directionVector, type Control, type Direction } from '../../../project/setting.js';
import { inWords } from '../../actions/names.js';
import { nextPoint } from '../../actions/next-point.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import { ChoiceField } from '../controls/choice-field.js';
import { common, editOfItem, type Edit } from '../controls/edit.js';
import { NumberField, VectorField, vectorRange } from '../controls/number-field.js';
import { TextField } from '../controls/text-field.js';
import { Icon } from '../icons.js';

interface ControlProps<Value> {
  label: string;
  /** One for each selected thing. */
  values: readonly Value[];
  edit: Edit<Value>;
}

function Toggle({ label, values, edit }: ControlProps<boolean>): VNode {
  const value = common(values);
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={value === true}
      indeterminate={value === undefined}
      onChange={() => edit.change(() => value !== true)}
    />
  );
}

function Colour({ label, values, edit }: ControlProps<string>): VNode {
  const value = common(values);
  const isPicking = useRef(false);
  const pick = (colour: string): void => {
    if (!isPicking.current) edit.begin?.();
    isPicking.current = true;
    edit.change(() => colour);
  };
  const finish = (): void => {
    if (isPicking.current) edit.end?.();
    isPicking.current = false;
  };
  return (
    <span class="colour">
      <input
        type="color"
        aria-label={`${label} picker`}
        value={value ?? '#808080'}
        onInput={(event) => pick(event.currentTarget.value)}
        onChange={finish}
        onBlur={finish}
      />
      <TextField
        class="field"
        aria-label={label}
        value={value}
        onCommit={(text) => edit.change(() => text.trim().replace(/^#?/, '#'))}
      />
    </span>
  );
}

function Words({ label, values, edit }: ControlProps<string[]>): VNode {
  const wordsOf = (text: string): string[] =>
    text
      .split(/[,;]/)
      .map((word) => word.trim())
      .filter(Boolean);
  return (
    <TextField
      class="field"
      aria-label={label}
      placeholder="none"
      value={common(values)?.join(', ')}
      onCommit={(text) => edit.change(() => wordsOf(text))}
    />
  );
}

const DIRECTION_CHOICES = [
  ['any', 'Any'],
  ...AXIS_DIRECTIONS.map((axis) => [axis, axis.toUpperCase().replace('-', '−')] as const),
  ['vector', 'Angled…'],
] as const;

const asVector = (direction: Direction): Vec3 => (direction === 'any' ? [1, 0, 1] : directionVector(direction));

function DirectionControl({ label, values, edit }: ControlProps<Direction>): VNode {
  const choice = common(values.map((value) => (typeof value === 'string' ? value : 'vector')));
  const editVector: Edit<Vec3> = { ...edit, change: (update) => edit.change((old) => update(asVector(old))) };
  return (
    <span class="stack">
      <ChoiceField
        label={label}
        value={choice}
        choices={DIRECTION_CHOICES}
        onChoose={(chosen) => edit.change((old) => (chosen === 'vector' ? asVector(old) : (chosen as Direction)))}
      />
      {choice === 'vector' && (
        <VectorField label={label} values={values.map(asVector)} range={vectorRange('')} edit={editVector} />
      )}
    </span>
  );
}

const POINTS_SHOWN = 100;

function Points({ label, values, edit }: ControlProps<Vec3[]>): VNode {
  const { state } = useEditor();
  if (values.length > 1) return <span class="muted">Select one pipe to list its points.</span>;
  const [points] = values;
  const add = (): void => edit.change((old) => [...old, nextPoint(state)]);
  return (
    <span class="stack">
      {points.slice(0, POINTS_SHOWN).map((point, index) => (
        <span class="point" key={index}>
          <VectorField
            label={`${label} ${index + 1}`}
            values={[point]}
            range={vectorRange('m')}
            edit={editOfItem(edit, index)}
          />
          <IconButton
            icon="close"
            label={`Remove ${label.toLowerCase()} ${index + 1}`}
            onClick={() => edit.change((old) => old.filter((_, at) => at !== index))}
          />
        </span>
      ))}
      {points.length > POINTS_SHOWN && <span class="muted">{points.length - POINTS_SHOWN} more in the viewport</span>}
      <button type="button" class="button small" onClick={add}>
        <Icon name="add" size={13} /> Add {label === 'Via' ? 'via' : 'point'}
      </button>
    </span>
  );
}

interface SettingControlProps extends ControlProps<unknown> {
  control: Control;
}

/** The control that a setting's declaration asks for. */
export function SettingControl({ control, ...untyped }: SettingControlProps): VNode {
  // The setting's schema guarantees that the values suit its control.
  const props = untyped as ControlProps<never>;
  const { label, values, edit } = untyped as ControlProps<string>;
  switch (control.kind) {
    case 'number':
      return <NumberField label={label} value={common(props.values)} range={control} edit={props.edit} />;
    case 'vector':
      return <VectorField {...props} range={vectorRange(control.unit)} />;
    case 'choice': {
      const choices = control.choices.map((choice) => [choice, inWords(choice || 'none')] as const);
      return (
        <ChoiceField label={label} value={common(values)} choices={choices} onChoose={(to) => edit.change(() => to)} />
      );
    }
    case 'text':
      return (
        <TextField class="field" aria-label={label} value={common(values)} onCommit={(to) => edit.change(() => to)} />
      );
    case 'toggle':
      return <Toggle {...props} />;
    case 'color':
      return <Colour {...props} />;
    case 'words':
      return <Words {...props} />;
    case 'direction':
      return <DirectionControl {...props} />;
    case 'points':
      return <Points {...props} />;
  }
}
