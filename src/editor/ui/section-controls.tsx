import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { Bounds } from '../../math/bounds.js';
import type { Vec3 } from '../../math/vec3.js';
import { sectionKind, sectionLimits } from '../actions/view-actions.js';
import { useEditor } from './context.js';
import { IconButton } from './controls/buttons.js';
import { NumberField, vectorRange } from './controls/number-field.js';

const STEP = 0.05;

interface FaceProps {
  label: string;
  side: keyof Bounds;
  axis: number;
  limits: Bounds;
}

/** Moves one face of the section, which never passes the face opposite. */
function useFace({ side, axis }: FaceProps): [number, (to: number) => void] {
  const { section } = useEditor().state;
  const move = (to: number): void => {
    const bounds = section.value!;
    const kept = side === 'min' ? Math.min(to, bounds.max[axis] - STEP) : Math.max(to, bounds.min[axis] + STEP);
    section.value = { ...bounds, [side]: bounds[side].with(axis, kept) as Vec3 };
  };
  return [section.value?.[side][axis] ?? 0, move];
}

function FaceSlider(props: FaceProps): VNode {
  const [value, move] = useFace(props);
  const { label, axis, limits } = props;
  return (
    <input
      type="range"
      aria-label={label}
      min={Math.floor(limits.min[axis] * 10) / 10}
      max={Math.ceil(limits.max[axis] * 10) / 10}
      step={STEP}
      value={value}
      onInput={(event) => move(event.currentTarget.valueAsNumber)}
    />
  );
}

function Height({ limits }: { limits: Bounds }): VNode {
  const face = { label: 'Section height', side: 'max', axis: 1, limits } as const;
  const [value, move] = useFace(face);
  return (
    <div class="faces">
      <FaceSlider {...face} />
      <NumberField
        label="Height"
        value={value}
        range={vectorRange('m')}
        edit={{ change: (update) => move(update(value)) }}
      />
    </div>
  );
}

/** The sliders of the section, while there is one. */
export function SectionControls(): VNode | null {
  const { state } = useEditor();
  const kind = useComputed(() => sectionKind(state)).value;
  const limits = useComputed(() => sectionLimits(state));
  if (!kind) return null;
  return (
    <section class="card section-controls" aria-label="Section">
      <div class="card-head">
        <h2>Section {kind}</h2>
        <IconButton icon="close" label="Remove the section" onClick={() => (state.section.value = undefined)} />
      </div>
      {kind === 'height' ? (
        <Height limits={limits.value} />
      ) : (
        ['X', 'Y', 'Z'].map((name, axis) => (
          <div class="faces" key={name} data-axis={name}>
            <span>{name}</span>
            <FaceSlider label={`Least ${name}`} side="min" axis={axis} limits={limits.value} />
            <FaceSlider label={`Most ${name}`} side="max" axis={axis} limits={limits.value} />
          </div>
        ))
      )}
    </section>
  );
}
