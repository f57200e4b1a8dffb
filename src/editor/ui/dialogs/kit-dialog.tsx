import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Shape } from '../../../kit/kit-mesh.js';
import { negate } from '../../../math/vec3.js';
import { formatJson } from '../../../project/format-project.js';
import { KIT_ENDING, KIT_ROLES, takesPorts, type KitFilePart, type KitRole } from '../../../project/kit-file.js';
import { attempt } from '../../actions/action.js';
import type { PendingKit } from '../../actions/editor.js';
import { removeKit, saveKit } from '../../actions/kit-actions.js';
import { download } from '../../storage/browser-files.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { ShapePicture } from '../controls/shape-picture.js';
import { Row } from '../inspector/setting-row.js';
import { Modal } from './modal.js';

interface PartCardProps {
  part: KitFilePart;
  shape: Shape;
  onChange: (change: Partial<KitFilePart>) => void;
}

function PartCard({ part: { name, role, note, ports }, shape, onChange }: PartCardProps): VNode {
  const rolesFor = (count: number): KitRole[] => KIT_ROLES.filter((one) => takesPorts(one, count));
  const flip = (index: number): void =>
    onChange({ ports: ports.with(index, { ...ports[index], facing: negate(ports[index].facing) }) });
  const remove = (index: number): void =>
    onChange({
      ports: ports.toSpliced(index, 1),
      role: takesPorts(role, ports.length - 1) ? role : rolesFor(ports.length - 1)[0],
    });
  return (
    <section class="kit-part" aria-label={name}>
      <ShapePicture shape={shape} ports={ports} />
      <h3 class="text" title={name}>
        {name}
      </h3>
      <ChoiceField
        label={`Role of ${name}`}
        value={role}
        choices={rolesFor(ports.length).map((one) => [one, one])}
        onChoose={(to) => onChange({ role: to as KitRole, note: undefined })}
      />
      {note && <p class="note warning">{note}</p>}
      {ports.map((_, index) => (
        <div class="port" key={index}>
          <span class="grow muted">Port {index + 1}</span>
          <button type="button" class="button small" aria-label={`Flip port ${index + 1}`} onClick={() => flip(index)}>
            Flip
          </button>
          {ports.length > 1 && (
            <button
              type="button"
              class="button small"
              aria-label={`Remove port ${index + 1}`}
              onClick={() => remove(index)}
            >
              Remove
            </button>
          )}
        </div>
      ))}
    </section>
  );
}

/** Shows each part of a kit with its ports and role, to be corrected before the kit is used. */
export function KitDialog({ pending }: { pending: PendingKit }): VNode {
  const editor = useEditor();
  const [name, file, isBusy] = [useSignal(pending.name), useSignal(pending.file), useSignal(false)];
  const { parts, material } = file.value;
  const chosen = name.value.trim();
  const isTaken = pending.isNew && Object.hasOwn(editor.state.project.value.kits ?? {}, chosen);
  const isUsable =
    chosen !== '' &&
    (material ? material.size >= 0.001 && material.size <= 1000 : parts.some(({ role }) => role !== 'unused'));
  const run = (): void => {
    isBusy.value = true;
    void attempt(editor, () => saveKit(editor, { ...pending, name: chosen, file: file.value })).then(
      () => (isBusy.value = false),
    );
  };
  const aside = (
    <>
      <button type="button" class="button" onClick={() => download(chosen + KIT_ENDING, formatJson(file.value))}>
        Save kit file
      </button>
      {!pending.isNew && (
        <button type="button" class="button danger" onClick={() => removeKit(editor, pending.name)}>
          Remove kit
        </button>
      )}
    </>
  );
  const label = isTaken ? 'Replace kit' : pending.isNew ? 'Add kit' : 'Apply';
  return (
    <Modal
      title={pending.isNew ? 'Import kit' : `Kit ${pending.name}`}
      class="kit"
      submit={{ label, run, disabled: !isUsable || isBusy.value }}
      aside={aside}
    >
      {pending.isNew && (
        <Row label="Name" help="What pipes and presets call this kit.">
          <input
            class="field"
            aria-label="Name"
            maxLength={100}
            value={name.value}
            onInput={(event) => (name.value = event.currentTarget.value)}
          />
        </Row>
      )}
      {material && (
        <Row label="Size in metres" help="What one repeat of the textures covers.">
          <input
            class="field"
            aria-label="Size in metres"
            defaultValue={String(material.size)}
            onInput={(event) =>
              (file.value = { ...file.value, material: { ...material, size: Number(event.currentTarget.value) } })
            }
          />
        </Row>
      )}
      <div class="kit-parts">
        {parts.map((part, index) => (
          <PartCard
            key={part.name}
            part={part}
            shape={pending.shapes[index]}
            onChange={(change) => (file.value = { ...file.value, parts: parts.with(index, { ...part, ...change }) })}
          />
        ))}
      </div>
    </Modal>
  );
}
