import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { attempt } from '../../actions/action.js';
import { freeEnd, joinEnd, pinTee } from '../../actions/joint-edits.js';
import { type End } from '../../actions/joints.js';
import { withBranches } from '../../../project/branches.js';
import { inWords } from '../../actions/names.js';
import { selectedSpecs } from '../../actions/route-actions.js';
import { pipesNamed } from '../../actions/selection-edits.js';
import { selectedPipes } from '../../actions/selection.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { common } from '../controls/edit.js';
import { Row } from './setting-row.js';

/** What an end of the selected pipes joins, and whether its tee is pinned. */
export function JointRows({ end }: { end: End }): VNode {
  const editor = useEditor();
  const { state } = editor;
  const useCommon = <Value,>(valueOf: (pipe: PipeSpec) => Value): Value | undefined =>
    useComputed(() => common(selectedSpecs(state).map(valueOf))).value;
  const main = useCommon((pipe) => pipe[`${end}On`] ?? '');
  const isJoined = useCommon((pipe) => pipe[`${end}On`] !== undefined);
  const isPinned = useCommon((pipe) => pipe[end] !== undefined);
  // A string compares by value, so a drag does not render this row again.
  const offered = useComputed(() => {
    const barred = withBranches(state.project.value, selectedPipes(state.selection.value));
    return JSON.stringify(state.project.value.pipes.map(({ name }) => name).filter((name) => !barred.has(name)));
  }).value;
  const mains = new Set([...(JSON.parse(offered) as string[]), ...(main ? [main] : [])]);

  const edit = (label: string, change: (project: Project, pipe: PipeSpec) => unknown): void =>
    void attempt(editor, () =>
      state.history.edit(label, (project) => {
        for (const pipe of pipesNamed(project, selectedPipes(state.selection.value))) change(project, pipe);
      }),
    );
  const join = (name: string): void =>
    name
      ? edit(`Join ${end}`, (project, pipe) => joinEnd(project, pipe, end, name))
      : edit(`Free ${end}`, (_, pipe) => freeEnd(pipe, end, state.built.value));
  const togglePin = (): void =>
    isPinned
      ? edit('Unpin tee', (_, pipe) => delete pipe[end])
      : edit('Pin tee', (project, pipe) => pipe[end] ?? pinTee(project, pipe, end, state.built.value));

  const label = `${inWords(end)}s on`;
  return (
    <>
      <Row label={label} help={`The pipe that this one ${end}s on, with a tee. It follows when that pipe moves.`}>
        <ChoiceField
          label={label}
          value={main}
          choices={[['', 'No pipe'], ...[...mains].map((name) => [name, name] as const)]}
          onChoose={join}
        />
      </Row>
      {isJoined && (
        <Row label="Pin the tee" help="Holds the tee where it is. Off, the router picks the best place for it.">
          <input
            type="checkbox"
            aria-label={`Pin the tee at the ${end}`}
            checked={isPinned === true}
            indeterminate={isPinned === undefined}
            onClick={(event) => {
              // The box shows what the project says, also when the edit is refused.
              event.currentTarget.checked = isPinned === true;
              togglePin();
            }}
          />
        </Row>
      )}
    </>
  );
}
