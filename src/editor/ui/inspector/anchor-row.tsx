import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import { distance } from '../../../math/vec3.js';
import { placeOfEnd } from '../../../plant/ends/end-place.js';
import { anchorUnder } from '../../../plant/ends/fix-to-level.js';
import { socketsOf } from '../../../plant/ends/holders.js';
import { setAnchor, type End } from '../../../project/end-anchor.js';
import { inWords } from '../../actions/names.js';
import { editSelectedPipes, selectedSpecs } from '../../actions/route-actions.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { Row } from './setting-row.js';

/** Only this many sockets, the nearest, are listed. */
const MAX_SOCKETS = 30;

/** What an end of the one selected pipe is fixed to. It may be freed, or sent to a socket. */
export function AnchorRow({ end }: { end: End }): VNode | null {
  const { state } = useEditor();
  // A string compares by value, so a drag along one surface does not render this row again.
  const json = useComputed(() => {
    const [[pipe, other], meshes] = [selectedSpecs(state), state.levelMeshes.value];
    if (!pipe || other || pipe[`${end}On`] !== undefined) return undefined;
    const place = placeOfEnd(pipe, end);
    const under = place && anchorUnder(meshes, place)?.name;
    const sockets = socketsOf(meshes)
      .map(({ name, pose }) => ({ name, gap: place ? distance(pose.centre, place.point) : 0 }))
      .sort((a, b) => a.gap - b.gap);
    const offered = sockets.slice(0, MAX_SOCKETS).map(({ name }) => name);
    // An end that lies on a mesh takes hold of it as soon as that moves, so it counts as fixed already.
    const held = pipe[`${end}At`] ?? under ?? '';
    return JSON.stringify([held, ...new Set([held, under, ...offered.sort()].filter(Boolean))]);
  }).value;
  const [held, ...names] = json ? (JSON.parse(json) as string[]) : [];
  if (names.length === 0) return null;

  const choose = (name: string): void =>
    editSelectedPipes(state, `${name ? 'Fix' : 'Free'} ${end}`, (pipe) => setAnchor(pipe, end, { name }));
  const label = `${inWords(end)} fixed to`;
  return (
    <Row label={label} help={`The mesh or socket that the ${end} follows when the level changes.`}>
      <ChoiceField
        label={label}
        value={held}
        choices={[['', 'Nothing'], ...names.map((name) => [name, name] as const)]}
        onChoose={choose}
      />
    </Row>
  );
}
