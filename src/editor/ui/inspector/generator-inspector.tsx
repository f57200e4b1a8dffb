import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Room } from '../../../generate/plan.js';
import { GENERATE_SETTINGS } from '../../../project/generate-settings.js';
import { attempt } from '../../actions/action.js';
import { generateSource, isInRoom, rerollRoom, roomLabel, roomsOf, showRoom } from '../../actions/generate-actions.js';
import { useEditor } from '../context.js';
import { IconButton } from '../controls/buttons.js';
import { Icon } from '../icons.js';
import { Group } from './group.js';
import { SettingRow } from './setting-row.js';

/** Random seeds stay below this, so that they are easy to remember. */
const MAX_RANDOM_SEED = 100_000;

function RoomRow({ level, room }: { level: number; room: Room }): VNode {
  const editor = useEditor();
  return (
    <li class="room-row">
      <button type="button" class="grow" title="Look into this room" onClick={() => showRoom(editor, level, room)}>
        {roomLabel(room)}
      </button>
      <IconButton
        icon="dice"
        label={`Re-roll room ${room.number}`}
        onClick={() => void attempt(editor, () => rerollRoom(editor, level, room))}
      />
    </li>
  );
}

/** The rooms of a generated level, or only the one that a mesh is in. */
export function Rooms({ level, mesh }: { level: number; mesh?: string }): VNode | null {
  const { project } = useEditor().state;
  const rooms = roomsOf(project.value.levels[level]).filter((room) => mesh === undefined || isInRoom(mesh, room));
  if (rooms.length === 0) return null;
  return (
    <Group title={mesh === undefined ? 'Rooms' : 'Room'}>
      <ul class="room-list">
        {rooms.map((room) => (
          <RoomRow key={room.number} level={level} room={room} />
        ))}
      </ul>
    </Group>
  );
}

/** The settings of the selected generated levels. */
export function Generator(): VNode {
  const { state } = useEditor();
  const source = useMemo(() => generateSource(state), [state]);
  return (
    <Group title="Generator">
      <div class="buttons">
        <button
          type="button"
          class="button small"
          onClick={() => source.change('seed', () => Math.floor(Math.random() * MAX_RANDOM_SEED))}
        >
          <Icon name="dice" size={14} /> New seed
        </button>
      </div>
      {Object.entries(GENERATE_SETTINGS).map(([name, setting]) => (
        <SettingRow key={name} name={name} setting={setting} source={source} />
      ))}
    </Group>
  );
}
