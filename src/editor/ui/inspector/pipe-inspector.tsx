import { signal, useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { suitsStiffness } from '../../../project/hanging-settings.js';
import { PIPE_SETTINGS, resolvePipe, SETTING_GROUPS, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { counted } from '../../../project/counted.js';
import { hasGlow, isRound, type Style } from '../../../project/styles.js';
import { ENDS } from '../../actions/joints.js';
import { inWords } from '../../actions/names.js';
import { editSelectedPipes, selectedSpecs } from '../../actions/route-actions.js';
import { rename } from '../../actions/selection-actions.js';
import { pipeSource, type SettingSource } from '../../actions/setting-sources.js';
import { hangs, hasEnds, pointRulesOf, refusalOf } from '../../run-kinds.js';
import { useEditor } from '../context.js';
import { SearchBox } from '../controls/search-box.js';
import { Group } from './group.js';
import { Heading } from './heading.js';
import { JointRows } from './joint-rows.js';
import { PresetPicker } from './preset-picker.js';
import { RouteSummary } from './route-summary.js';
import { Row, SettingRow } from './setting-row.js';

/** The settings that mean nothing for a pipe. A tee faces away from its main, and has a place only if it is pinned. */
function absentSettings(pipe: PipeSpec): string[] {
  const joined = ENDS.filter((end) => hasEnds(pipe) && pipe[`${end}On`] !== undefined);
  return [
    ...pointRulesOf(pipe).absentSettings,
    ...joined.flatMap((end) => ['bundle', `${end}Dir`, ...(pipe[end] ? [] : [end])]),
  ];
}

/** The settings that none of some pipes and cables reads. */
function unreadSettings(specs: PipeSpec[], { presets }: Project): string[] {
  const pipes = specs.map((spec) => resolvePipe(spec, presets));
  return Object.keys(PIPE_SETTINGS).filter((key) => !pipes.some((pipe) => suitsStiffness(pipe, key)));
}

const isRectangular = (style: unknown): boolean => !isRound({ style: style as Style });

/** Settings that act only when another has a certain value. They are dimmed until it has. */
const DEPENDS_ON: Record<string, [key: string, test: (value: unknown) => boolean]> = {
  diameter: ['style', (style) => !isRectangular(style)],
  width: ['style', isRectangular],
  height: ['style', isRectangular],
  bendRadius: ['elbowType', (type) => type === 'bent'],
  insulationThickness: ['insulated', Boolean],
  kitTint: ['kit', Boolean],
  kitTintBy: ['kitTint', Boolean],
  kitWear: ['kit', Boolean],
  flowSpeed: ['style', (style) => hasGlow({ style: style as Style })],
  preferHeight: ['heightWeight', Boolean],
  diagonalCut: ['diagonals', Boolean],
  expansionLoopSize: ['expansionLoopEvery', Boolean],
};

const inactiveSettings = (source: SettingSource): string[] =>
  Object.keys(DEPENDS_ON).filter((name) => !source.values(DEPENDS_ON[name][0]).some(DEPENDS_ON[name][1]));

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
    <Row label="Hand edits" help="Valves, gauges and labels that you added, slid or removed." onReset={reset}>
      <span>
        {added} added, {removed} removed
      </span>
    </Row>
  );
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
  const absent = useComputed(() => {
    const specs = selectedSpecs(state);
    return [...new Set(specs.flatMap(absentSettings)), ...unreadSettings(specs, state.project.value)].join(' ');
  }).value.split(' ');
  const idle = useComputed(() => inactiveSettings(source).join(' ')).value.split(' ');

  const wanted = filter.value.trim().toLowerCase();
  const whyDisabled = (group: string): string | undefined =>
    refusal ?? (group === 'Route' || group === 'Grid' ? routeRefusal : undefined);
  const groups = Object.entries(SETTING_GROUPS).flatMap(([title, settings]) => {
    const shown = Object.entries(settings).filter(
      ([name, { help }]) =>
        !absent.includes(name) && `${title} ${inWords(name)} ${help}`.toLowerCase().includes(wanted),
    );
    return shown.length > 0 ? [{ title, shown }] : [];
  });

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
            {shown.map(([name, setting]) => (
              <SettingRow key={name} name={name} setting={setting} source={source} idle={idle.includes(name)} />
            ))}
            {title === 'Equipment' && <HandEdits />}
          </Group>
        ))}
        {groups.length === 0 && <p class="empty">No setting matches.</p>}
      </div>
    </>
  );
}
