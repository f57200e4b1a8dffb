import { useSignal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { subtract } from '../../../math/vec3.js';
import type { ImportResult } from '../../../paths/import-paths.js';
import type { ImportOptions } from '../../../paths/path-data.js';
import { pathFilesAmong } from '../../../paths/detect-format.js';
import { COORDINATE_UNITS, DIAMETER_UNITS, UNIT_NAMES } from '../../../paths/units.js';
import { BUILT_IN_PRESETS } from '../../../project/presets.js';
import { emptyProject, type Project } from '../../../project/project.js';
import { attempt } from '../../actions/action.js';
import { formatCount, formatSize } from '../../actions/format.js';
import { inWords } from '../../actions/names.js';
import { DEMO_NAME } from '../../actions/open-actions.js';
import { addPaths, previewPaths } from '../../actions/path-actions.js';
import type { PickedFiles } from '../../storage/browser-files.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { Facts } from '../inspector/facts.js';
import { Row } from '../inspector/setting-row.js';
import { Modal } from './modal.js';
import { LeaveDemo } from './leave-demo.js';

type Choices = (readonly [value: string, text: string])[];

const FROM_FILE = ['', 'From the file'] as const;
const unitChoices = (units: readonly (typeof COORDINATE_UNITS)[number][]): Choices => [
  FROM_FILE,
  ...units.map((unit) => [unit, unit === 'degrees' ? 'Longitude and latitude' : inWords(UNIT_NAMES[unit])] as const),
];
const UP_AXES: Choices = [FROM_FILE, ['y', 'Y, as in most exports'], ['z', 'Z, as in maps and CAD files']];
const DECIMAL_MARKS: Choices = [FROM_FILE, ['point', 'Point, as in 1.25'], ['comma', 'Comma, as in 1,25']];

/** Messages end with the command's flag, for which the dialog has a field. */
const withoutFlags = (message: string): string => message.replace(/ \(--[^)]*\)/g, '');

function Summary({ added, updated, junctions, bounds }: ImportResult): VNode {
  const size = formatSize(subtract(bounds.max, bounds.min));
  return (
    <Facts
      facts={{
        'Width × height × depth': size,
        Pipes: formatCount(added),
        ...(updated > 0 && { 'Pipes updated': formatCount(updated) }),
        Junctions: formatCount(junctions),
      }}
    />
  );
}

/** Shows what path data would add to the project, and reads it again whenever an option changes. */
export function PathsDialog({ picked }: { picked: PickedFiles }): VNode {
  const editor = useEditor();
  const options = useSignal<ImportOptions>({});
  const isDemo = editor.workspace.name.peek() === DEMO_NAME;
  const leavesDemo = useSignal(isDemo);
  const preview = useSignal<{ result?: ImportResult; error?: string; isStale?: boolean }>({ isStale: true });
  const target = (): Project => (leavesDemo.value ? emptyProject() : editor.state.project.value);

  useSignalEffect(() => {
    const controller = new AbortController();
    const show = (outcome: typeof preview.value): void => {
      if (!controller.signal.aborted) preview.value = outcome;
      controller.abort();
    };
    preview.value = { ...preview.peek(), isStale: true };
    previewPaths(picked, options.value, target(), controller.signal).then(
      (result) => show({ result }),
      ({ message }: Error) => show({ error: message }),
    );
    return () => controller.abort();
  });

  const { result, error, isStale } = preview.value;
  const section = useRef<HTMLElement>(null);
  // The Import button is off until the first reading ends, so the dialog could not give it the focus.
  useLayoutEffect(() => {
    if (!result || Object.keys(options.peek()).length > 0) return;
    section.current?.closest('form')?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }, [result === undefined]);
  const field = (key: keyof ImportOptions, label: string, help: string, choices: Choices): VNode => (
    <Row label={label} help={help}>
      <ChoiceField
        label={label}
        value={options.value[key] ?? ''}
        choices={choices}
        onChoose={(to) => (options.value = { ...options.value, [key]: to || undefined })}
      />
    </Row>
  );
  const presets = Object.keys({ ...BUILT_IN_PRESETS, ...target().presets });
  const run = (): void => void attempt(editor, () => addPaths(editor, picked, result!, leavesDemo.value));
  const aside = isDemo && <LeaveDemo leaves={leavesDemo} />;
  return (
    <Modal
      title="Import pipes"
      submit={{ label: 'Import', run, disabled: isStale || !result || result.added + result.updated === 0 }}
      aside={aside}
    >
      <section ref={section} class="import" aria-busy={isStale}>
        <h3>
          <span class="text">{pathFilesAmong(picked.keys()).join(', ')}</span>
        </h3>
        {result ? <Summary {...result} /> : !error && <p class="muted">Reading…</p>}
        {field('units', 'Units', 'What one unit of the coordinates stands for.', unitChoices(COORDINATE_UNITS))}
        {field('diameterUnits', 'Size units', 'For sizes that carry no unit.', unitChoices(DIAMETER_UNITS))}
        {field('up', 'Up axis', 'The axis that points up in the file.', UP_AXES)}
        {(options.value.decimal ?? error?.includes('--decimal')) &&
          field('decimal', 'Decimal mark', 'For numbers such as 1,250, which read both ways.', DECIMAL_MARKS)}
        {field('preset', 'Preset', 'A preset adds its fittings, labels and supports.', [
          ['', 'Bare pipes'],
          ...presets.map((name) => [name, inWords(name)] as const),
        ])}
        {error?.split('\n').map((line) => (
          <p class="note warning" role="alert" key={line}>
            {withoutFlags(line)}
          </p>
        ))}
        {result?.notes.map((note) => (
          <p class="note" key={note}>
            {note}
          </p>
        ))}
      </section>
    </Modal>
  );
}
