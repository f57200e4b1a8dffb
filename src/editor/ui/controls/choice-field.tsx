import type { VNode } from 'preact';

interface ChoiceFieldProps {
  label: string;
  /** Undefined where the selected things differ. */
  value: string | undefined;
  choices: readonly (readonly [value: string, text: string])[];
  onChoose: (value: string) => void;
}

export function ChoiceField({ label, value, choices, onChoose }: ChoiceFieldProps): VNode {
  return (
    <select class="field" aria-label={label} onChange={(event) => onChoose(event.currentTarget.value)}>
      {value === undefined && (
        <option key="mixed" selected disabled>
          —
        </option>
      )}
      {choices.map(([choice, text]) => (
        <option key={`is ${choice}`} value={choice} selected={choice === value}>
          {text}
        </option>
      ))}
    </select>
  );
}
