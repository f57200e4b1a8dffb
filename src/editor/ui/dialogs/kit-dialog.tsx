import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';

import { formatJson } from '../../../project/format-project.js';
import { isTileSize, KIT_ENDING } from '../../../project/kit-file.js';
import { attempt } from '../../actions/action.js';
import type { PendingKit } from '../../actions/editor.js';
import { removeKit, saveKit } from '../../actions/kit-actions.js';
import { download } from '../../storage/browser-files.js';
import { useEditor } from '../context.js';

import { Row } from '../inspector/setting-row.js';
import { KitPartCard } from './kit-part-card.js';
import { Modal } from './modal.js';

/** Shows each part of a kit with its ports and role, to be corrected before the kit is used. */
export function KitDialog({ pending }: { pending: PendingKit }): VNode {
  const editor = useEditor();
  const [name, file, isBusy] = [useSignal(pending.name), useSignal(pending.file), useSignal(false)];
  const { parts, material } = file.value;
  const chosen = name.value.trim();
  const isTaken = pending.isNew && Object.hasOwn(editor.state.project.value.kits ?? {}, chosen);
  const isUsable =
    chosen !== '' && (material ? isTileSize(material.size) : parts.some(({ role }) => role !== 'unused'));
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
      {material && (
        <p class="muted">
          Maps:{' '}
          {Object.keys(material)
            .filter((key) => key !== 'size')
            .join(', ')}
          .
        </p>
      )}
      {parts.length > 0 && <p class="muted">Drag a picture to turn it. Click an end in it to put a port there.</p>}
      <div class="kit-parts">
        {parts.map((part, index) => (
          <KitPartCard
            found={pending.file.parts[index]}
            key={part.name}
            part={part}
            shape={pending.shapes[index]}
            onChange={(changed) => (file.value = { ...file.value, parts: parts.with(index, changed) })}
          />
        ))}
      </div>
    </Modal>
  );
}
