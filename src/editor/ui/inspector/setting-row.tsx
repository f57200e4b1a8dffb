import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { InputError } from '../../../project/input-error.js';
import type { Setting } from '../../../project/setting.js';
import { inWords } from '../../actions/names.js';
import { changeLabel, type SettingSource } from '../../actions/setting-sources.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import type { Edit } from '../controls/edit.js';
import { scrub } from '../controls/scrub.js';
import { SettingControl } from './setting-control.js';

interface RowProps {
  label: string;
  help: string;
  /** Shown in the label, for a control that has no room for its unit. */
  unit?: string;
  class?: string;
  error?: string;
  onReset?: () => void;
  onLabelPress?: (event: PointerEvent) => void;
  children: ComponentChildren;
}

/** A label, a control and a reset button. Its help shows in the status bar while it is pointed at or has the focus. */
export function Row({ label, help, unit, error, onReset, onLabelPress, children, ...rest }: RowProps): VNode {
  const { panels } = useEditor();
  const showHelp = (): unknown => (panels.help.value = `${label}: ${help}`);
  const hideHelp = (): unknown => (panels.help.value = undefined);
  return (
    <div
      class={`row ${rest.class ?? ''}`}
      role="group"
      aria-description={help}
      data-changed={onReset !== undefined}
      onPointerEnter={showHelp}
      onPointerLeave={hideHelp}
      onFocusIn={showHelp}
      onFocusOut={hideHelp}
    >
      <span class="label" title={help} onPointerDown={onLabelPress}>
        {label}
        {unit && <span class="unit">{unit}</span>}
      </span>
      {children}
      {onReset && <IconButton icon="reset" label={`Reset ${label.toLowerCase()}`} onClick={onReset} />}
      {error && (
        <p class="row-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface SettingRowProps {
  name: string;
  setting: Setting;
  source: SettingSource;
  /** Dims a setting that has no effect until another setting changes. */
  idle?: boolean;
}

export function SettingRow({ name, setting, source, idle }: SettingRowProps): VNode {
  const { history, project, selection } = useEditor().state;
  const { control, schema, help } = setting;
  const label = inWords(name);
  const error = useSignal<string | undefined>(undefined);
  // Another row, an undo or another selection may take away the reason for a refusal.
  useSignalEffect(() => {
    void [project.value, selection.value];
    error.value = undefined;
  });
  // A string compares by value, so the row renders again only when its own values change.
  const json = useComputed(() => JSON.stringify(source.values(name)));
  const isChanged = useComputed(() => source.isChanged(name));

  const checked = (value: unknown): unknown => {
    const issue = schema.safeParse(value).error?.issues[0];
    if (issue) throw new InputError(issue.message.startsWith('must') ? `${label} ${issue.message}.` : issue.message);
    return value;
  };
  const edit: Edit<unknown> = {
    change: (update) => {
      try {
        source.change(name, (old) => checked(update(old)));
        error.value = undefined;
      } catch (thrown) {
        if (!(thrown instanceof InputError)) throw thrown;
        error.value = thrown.message;
      }
    },
    begin: () => history.beginGesture(changeLabel(name)),
    end: () => history.endGesture(),
    cancel: () => history.cancelGesture(),
    refuse: (message) => (error.value = message),
  };
  const scrubLabel = (event: PointerEvent): void => {
    const isEnabled = !(event.currentTarget as Element).closest('fieldset:disabled');
    if (control.kind === 'number' && isEnabled) scrub(event, control, edit as Edit<number>);
  };
  const reset = (): void => {
    error.value = undefined;
    source.reset(name);
  };
  return (
    <Row
      label={label}
      help={help}
      unit={control.kind === 'vector' ? control.unit : undefined}
      class={`for-${control.kind} ${idle ? 'idle' : ''}`}
      error={error.value}
      onReset={isChanged.value && control.kind !== 'points' ? reset : undefined}
      onLabelPress={scrubLabel}
    >
      <SettingControl label={label} control={control} values={JSON.parse(json.value) as unknown[]} edit={edit} />
    </Row>
  );
}
