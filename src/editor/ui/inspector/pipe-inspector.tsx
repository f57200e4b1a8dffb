import { signal, useComputed } from '@preact/signals';
import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Effect } from '../../../plant/setting-effects.js';
import { counted } from '../../../project/counted.js';
import type { Setting } from '../../../project/setting.js';
import { polylineLength } from '../../../math/segments.js';
import { ENDS } from '../../actions/joints.js';
import { inWords } from '../../actions/names.js';
import { settingEffects } from '../../actions/offered-settings.js';
import { editSelectedPipes, selectedSpecs } from '../../actions/route-actions.js';
import { rename } from '../../actions/selection-actions.js';
import { pipeSource } from '../../actions/setting-sources.js';
import { hangs, hasEnds, refusalOf } from '../../run-kinds.js';
import type { EditorState } from '../../state.js';
import { useEditor } from '../context.js';
import { SearchBox } from '../controls/search-box.js';
import { AnchorRow } from './anchor-row.js';
import { Group } from './group.js';
import { Heading } from './heading.js';
import { JointRows } from './joint-rows.js';
import { PresetPicker } from './preset-picker.js';
import { RouteSummary } from './route-summary.js';
import { PIPE_FORM } from './setting-layout.js';
import { Row, SettingRow } from './setting-row.js';

function HandEdits(): VNode | null {
  const { state } = useEditor();
  const count = (list: 'added' | 'removed'): number =>
    selectedSpecs(state).reduce((sum, pipe) => sum + (pipe[list]?.length ?? 0), 0);
  const [added, removed] = [useComputed(() => count('added')).value, useComputed(() => count('removed')).value];
  const reset = (): void =>
    editSelectedPipes(state, 'Reset hand edits', (pipe) => {
      delete pipe.added;
      delete pipe.removed;
    });
  if (added + removed === 0) return null;
  return (
    <Row label="Hand edits" help="Items that you added, changed or deleted." onReset={reset}>
      <span>
        {added} added, {removed} removed
      </span>
    </Row>
  );
}

/** A kit is chosen from those of the project, and a cable's length begins at the one that it has. */
function suited(state: EditorState, name: string, setting: Setting, kits: string[]): Setting {
  if (name === 'kit') return { ...setting, control: { kind: 'choice', choices: kits } };
  if (name !== 'length' || setting.control.kind !== 'number') return setting;
  const control = {
    ...setting.control,
    get first() {
      const points = state.built.peek().get(selectedSpecs(state)[0].name)?.route.centreline.points ?? [];
      return Math.ceil(10 * polylineLength(points)) / 10;
    },
  };
  return { ...setting, control };
}

// The search and the scroll position stay from one pipe to the next, so that a setting can be compared across them.
const filter = signal('');
let scrolled = 0;

export function PipeInspector({ names }: { names: string[] }): VNode {
  const { state } = useEditor();
  const source = useMemo(() => pipeSource(state), [state]);
  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (form.current!.scrollTop = scrolled), []);
  const useRefusal = (part: 'route' | 'rest'): string | undefined =>
    useComputed(() =>
      selectedSpecs(state)
        .flatMap((pipe) => refusalOf(pipe, part, 'change these') ?? [])
        .at(0),
    ).value;
  const [routeRefusal, refusal] = [useRefusal('route'), useRefusal('rest')];
  const allCanJoin = useComputed(() =>
    selectedSpecs(state).every((pipe) => hasEnds(pipe) && !hangs(pipe, state.project.value)),
  ).value;
  // Strings compare by value, so a drag does not render the form again.
  const effectsJson = useComputed(() => JSON.stringify(settingEffects(state, selectedSpecs(state)))).value;
  const kitsJson = useComputed(() => {
    const named = source.values('kit') as string[];
    return JSON.stringify([...new Set(['', ...Object.keys(state.project.value.kits ?? {}), ...named])]);
  }).value;
  const [effects, kits] = [JSON.parse(effectsJson) as Record<string, Effect>, JSON.parse(kitsJson) as string[]];

  const wanted = filter.value.trim().toLowerCase();
  const whyDisabled = (group: string): string | undefined =>
    refusal ?? (group === 'Route' || group === 'Grid' ? routeRefusal : undefined);
  // A search also finds the settings that wait for another, and shows them dimmed.
  const isOffered = (name: string): boolean => effects[name] === 'live' || (!!wanted && effects[name] === 'dormant');
  const found = PIPE_FORM.map(({ title, settings }) => ({
    title,
    shown: settings.filter(({ name, group, setting }) =>
      `${group} ${inWords(name)} ${setting.help}`.toLowerCase().includes(wanted),
    ),
  }));
  const groups = found
    .map(({ title, shown }) => ({ title, shown: shown.filter(({ name }) => isOffered(name)) }))
    .filter(({ shown }) => shown.length > 0);
  const withheld = found.flatMap(({ shown }) => shown).at(0);

  return (
    <>
      <Heading
        icon="pipe"
        title={names.length === 1 ? names[0] : counted(names.length, 'pipe')}
        onRename={names.length === 1 ? (name) => rename(state, { kind: 'pipe', pipe: names[0] }, name) : undefined}
      />
      <div class="scroll" ref={form} onScroll={(event) => (scrolled = event.currentTarget.scrollTop)}>
        <RouteSummary names={names} />
        <div class="filter">
          <SearchBox label="Find a setting" text={filter} />
        </div>
        {!wanted && (
          <Group title="Preset" disabled={whyDisabled('Preset')}>
            <PresetPicker />
          </Group>
        )}
        {groups.map(({ title, shown }) => (
          <Group key={title} title={title} forceOpen={wanted !== ''} disabled={whyDisabled(title)}>
            {title === 'Route' && allCanJoin && !wanted && ENDS.map((end) => <JointRows key={end} end={end} />)}
            {shown.map(({ name, setting }) => (
              <Fragment key={name}>
                <SettingRow
                  name={name}
                  setting={suited(state, name, setting, kits)}
                  source={source}
                  idle={effects[name] === 'dormant'}
                />
                {(name === 'start' || name === 'end') && <AnchorRow end={name} />}
              </Fragment>
            ))}
            {title === 'Equipment' && <HandEdits />}
          </Group>
        ))}
        {groups.length === 0 && (
          <p class="empty">{withheld ? `${inWords(withheld.name)} has no effect here.` : 'No setting matches.'}</p>
        )}
      </div>
    </>
  );
}
