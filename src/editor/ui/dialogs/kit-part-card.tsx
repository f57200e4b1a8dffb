import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { flipped, rolled, withPortAt, withPorts, withRole } from '../../../kit/correct-part.js';
import type { Shape } from '../../../kit/kit-mesh.js';
import {
  isLooseRole,
  KIT_ROLES,
  takesPorts,
  type KitFilePart,
  type KitPort,
  type KitRole,
} from '../../../project/kit-file.js';
import { ChoiceField } from '../controls/choice-field.js';
import { ShapePicture, USUAL_VIEW } from '../controls/shape-picture.js';

interface PartCardProps {
  part: KitFilePart;
  /** The part as the panel first showed it, whose roles stay on offer. */
  found: KitFilePart;
  shape: Shape;
  onChange: (part: KitFilePart) => void;
}

export function KitPartCard({ part, found, shape, onChange }: PartCardProps): VNode {
  const { name, role, note, ports } = part;
  const view = useSignal(USUAL_VIEW);
  const roles = KIT_ROLES.filter(
    (one) => (isLooseRole(one) && ports.length > 0) || [part, found].some((from) => takesPorts(one, from.ports.length)),
  );
  const choose = (to: KitRole): void =>
    onChange(
      (to === found.role && !takesPorts(to, ports.length) ? found : withRole(part, to, shape)) ??
        withRole(found, to, shape) ??
        part,
    );
  const portButton = (label: string, index: number, after: () => KitPort[]): VNode => (
    <button
      type="button"
      class="button small"
      aria-label={`${label} port ${index + 1}`}
      onClick={() => onChange(withPorts(part, after(), shape))}
    >
      {label}
    </button>
  );
  return (
    <section class="kit-part" aria-label={name}>
      <ShapePicture
        shape={shape}
        ports={ports}
        view={view.value}
        onTurn={(to) => (view.value = to)}
        onPick={(first) => onChange(withPortAt(part, shape, first))}
      />
      <h3>{name}</h3>
      <ChoiceField
        label={`Role of ${name}`}
        value={role}
        choices={roles.map((one) => [one, one])}
        onChoose={(to) => choose(to as KitRole)}
      />
      {note && <p class="note warning">{note}</p>}
      {(role !== 'unused' || ports.length > 1) &&
        ports.map((port, index) => (
          <div class="port" key={index}>
            <span class="grow muted">Port {index + 1}</span>
            {portButton('Flip', index, () => ports.with(index, flipped(port)))}
            {ports.length > 1
              ? portButton('Remove', index, () => ports.toSpliced(index, 1))
              : portButton('Roll', index, () => [rolled(port)])}
          </div>
        ))}
    </section>
  );
}
