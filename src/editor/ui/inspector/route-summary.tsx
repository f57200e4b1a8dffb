import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { leaderOf } from '../../actions/bundle-edits.js';
import { counted } from '../../../project/counted.js';

import { STATUSES, statusOf } from '../../actions/pipe-status.js';
import { selectedRouted, selectedSpecs } from '../../actions/route-actions.js';
import { useEditor } from '../context.js';
import { ActionButton } from '../controls/action-button.js';
import { Icon } from '../icons.js';
import { isBaked } from '../../run-kinds.js';

function Outcome({ name }: { name: string }): VNode {
  const editor = useEditor();
  const status = useComputed(() => statusOf(editor, name)).value;
  const built = useComputed(() => editor.state.built.value.get(name)).value;
  const { counts, message, failure } = built?.route ?? {};
  return (
    <div class="outcome" data-status={status}>
      <Icon name={STATUSES[status].icon} />
      <div class="grow">
        <p class="message" title={message}>
          <strong>{STATUSES[status].status}</strong> {message}
        </p>
        {failure ? (
          <button type="button" class="link" onClick={() => editor.viewport.framePlace(failure.place)}>
            Show where
          </button>
        ) : (
          counts &&
          counts.steps > 0 && (
            <p class="muted text">
              {counted(counts.steps, 'step')} · {counted(counts.casts, 'cast')} · {Math.ceil(built!.ms)} ms
            </p>
          )
        )}
      </div>
    </div>
  );
}

function Outcomes({ names }: { names: string[] }): VNode {
  const editor = useEditor();
  const failed = useComputed(() => names.filter((name) => statusOf(editor, name) === 'failed').length).value;
  return (
    <div class="outcome" data-status={failed > 0 ? 'failed' : 'routed'}>
      <Icon name={failed > 0 ? 'failed' : 'routed'} />
      <p>{failed > 0 ? `${failed} with no route.` : 'All routed.'} A change here goes to each of them.</p>
    </div>
  );
}

/** How the selected pipes' routes went, and the ways to fix or vary them. */
export function RouteSummary({ names }: { names: string[] }): VNode {
  const { state } = useEditor();
  const allBaked = useComputed(() => selectedSpecs(state).every(isBaked)).value;
  const alternative = useComputed(() => {
    const first = selectedRouted(state).at(0);
    return first && (leaderOf(state.project.value, first).alternative ?? 0) + 1;
  }).value;
  const anyBundled = useComputed(() => selectedSpecs(state).some(({ bundle }) => bundle)).value;
  const leader = useComputed(() => {
    const [first] = selectedSpecs(state);
    return first?.bundle ? leaderOf(state.project.value, first).name : undefined;
  }).value;
  return (
    <section class="summary" aria-label="How the route went">
      {names.length === 1 ? <Outcome name={names[0]} /> : <Outcomes names={names} />}
      <div class="buttons">
        {!allBaked && <ActionButton id="lockRoute" class="button small" labelled />}
        <ActionButton key={allBaked} id={allBaked ? 'unbake' : 'bakeInPlace'} class="button small" labelled />
        {alternative !== undefined && (
          <span class="stepper" title="Alternative routes. The first is the cheapest.">
            <ActionButton id="previousRoute" class="icon-button" />
            {alternative}
            <ActionButton id="nextRoute" class="icon-button" />
          </span>
        )}
      </div>
      {(names.length > 1 || anyBundled) && (
        <div class="buttons">
          {names.length > 1 && <ActionButton id="bundleSelection" class="button small" labelled />}
          {anyBundled && <ActionButton id="unbundle" class="button small" labelled />}
          {leader && !names.includes(leader) && <span class="muted text">Steered by {leader}</span>}
        </div>
      )}
    </section>
  );
}
