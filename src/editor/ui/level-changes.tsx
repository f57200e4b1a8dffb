import type { VNode } from 'preact';
import { counted } from '../../project/counted.js';
import { selectPipes } from '../actions/selection.js';
import { useEditor } from './context.js';
import { IconButton } from './controls/buttons.js';
import { Icon } from './icons.js';

const MAX_LISTED = 200;

/** Says which pipes a newer export of the level has changed. It stays until it is closed. */
export function LevelChangesCard(): VNode | null {
  const { state, panels, viewport } = useEditor();
  const changes = state.levelChanges.value;
  const names = changes?.pipes.map(({ name }) => name).filter((name) => panels.pipesByName.value.has(name));
  if (!changes || !names?.length) return null;
  const listed = new Set(names);
  const troubled = new Set(state.pipeProblems.value.map(({ pipe }) => pipe!).filter((name) => listed.has(name)));
  const show = (chosen: string[]): void => {
    state.selection.value = selectPipes(chosen);
    viewport.frameSelection();
  };
  const verdict = troubled.size === 1 ? ', and 1 has a problem' : `, and ${troubled.size} have problems`;
  return (
    <section class="card level-changes" aria-label="Changed pipes">
      <div class="card-head">
        <p role="status">
          {changes.cause} {counted(names.length, 'pipe')} changed{troubled.size > 0 && verdict}.
        </p>
        <IconButton icon="close" label="Close" onClick={() => (state.levelChanges.value = undefined)} />
      </div>
      <ul>
        {[...new Set([...troubled, ...names])].slice(0, MAX_LISTED).map((name) => (
          <li key={name}>
            <button type="button" onClick={() => show([name])}>
              {name}
              {troubled.has(name) && <Icon name="error" size={13} />}
            </button>
          </li>
        ))}
      </ul>
      <footer>
        <label>
          <input
            type="checkbox"
            checked={changes.isShown}
            onChange={() => (state.levelChanges.value = { ...changes, isShown: !changes.isShown })}
          />
          Show where they were
        </label>
        <button type="button" class="link" onClick={() => show(names)}>
          Select all
        </button>
      </footer>
    </section>
  );
}
