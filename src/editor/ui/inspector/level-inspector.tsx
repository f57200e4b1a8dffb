import { useComputed, type ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { LevelMesh } from '../../../level/level.js';
import { subtract } from '../../../math/vec3.js';
import { LEVEL_SETTINGS, LEVEL_TAGS, levelEntrySchema, type LevelTag } from '../../../project/level-entry.js';
import { vectorSetting, type Settings } from '../../../project/setting.js';
import { attempt } from '../../actions/action.js';
import { formatCount, formatSize } from '../../actions/format.js';
import { counted } from '../../../project/counted.js';
import { chooseReplacement } from '../../actions/import-actions.js';
import { isOverridden, meshesOf, setOnMeshes } from '../../actions/mesh-actions.js';
import { levelName } from '../../actions/names.js';
import { rename } from '../../actions/selection-actions.js';
import { selectedLevels } from '../../actions/selection.js';
import { levelSource, meshMoveSource, type SettingSource } from '../../actions/setting-sources.js';
import { boundsOfMeshes } from '../../actions/view-actions.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { common } from '../controls/edit.js';
import { TextField } from '../controls/text-field.js';
import { Icon } from '../icons.js';
import { Facts } from './facts.js';
import { Generator, Rooms } from './generator-inspector.js';
import { Group } from './group.js';
import { Heading } from './heading.js';
import { LevelFileGroups } from './level-file-groups.js';
import { Row, SettingRow } from './setting-row.js';

const BOX_SETTINGS: Settings = {
  box: {
    ...vectorSetting("The box's size along its own X, Y and Z.", 'm'),
    schema: levelEntrySchema.shape.box.unwrap(),
  },
  position: vectorSetting("Where the box's centre lies.", 'm'),
  rotation: LEVEL_SETTINGS.rotation,
};

const MOVE_SETTINGS: Settings = {
  position: vectorSetting('How far the mesh is moved from where its file has it.', 'm'),
  rotation: vectorSetting('Turns the mesh about its centre.', '°'),
};

const TAG_CHOICES = [['', 'None'], ...LEVEL_TAGS.map((tag) => [tag, tag] as const)] as const;
export const TAG_HELP: Record<LevelTag, string> = {
  PipeIgnore: 'PipeIgnore lets pipes pass as if the mesh were not there.',
  PipeWall: 'PipeWall lets pipes through square on, with a sleeve.',
};
const TYPE_HELP = 'Any word. Each pipe lists the types that block it and that it may stand on; pawn never blocks.';

/** A drag may move thousands of meshes, so they are looked at again only when it ends. */
function useSelectedMeshes(): ReadonlySignal<LevelMesh[]> {
  const editor = useEditor();
  const { history, selection } = editor.state;
  const last = useRef<LevelMesh[] | undefined>(undefined);
  return useComputed(() => (last.current = (history.inGesture && last.current) || meshesOf(editor, selection.value)));
}

function Routing(): VNode {
  const editor = useEditor();
  const { selection } = editor.state;
  const meshes = useSelectedMeshes();
  const tag = useComputed(() => common(meshes.value.map((mesh) => mesh.tag ?? ''))).value;
  const type = useComputed(() => common(meshes.value.map((mesh) => mesh.type))).value;
  const useReset = (key: 'tags' | 'types'): (() => void) | undefined =>
    useComputed(() => isOverridden(editor, selection.value, key)).value
      ? () => setOnMeshes(editor, selection.value, key, undefined)
      : undefined;
  return (
    <Group title="Routing">
      <Row label="Tag" help={Object.values(TAG_HELP).join(' ')} onReset={useReset('tags')}>
        <ChoiceField
          label="Tag"
          value={tag}
          choices={TAG_CHOICES}
          onChoose={(chosen) => setOnMeshes(editor, selection.value, 'tags', chosen ? (chosen as LevelTag) : [])}
        />
      </Row>
      <Row label="Type" help={TYPE_HELP} onReset={useReset('types')}>
        <TextField
          class="field"
          aria-label="Type"
          value={type}
          onCommit={(text) => setOnMeshes(editor, selection.value, 'types', text.trim() || undefined)}
        />
      </Row>
    </Group>
  );
}

function Measures(): VNode | null {
  const meshes = useSelectedMeshes().value;
  if (meshes.length === 0) return null;
  const { min, max } = boundsOfMeshes(meshes);
  const triangles = meshes.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0);
  const size = subtract(max, min);
  return (
    <Facts facts={{ Size: formatSize(size), Meshes: formatCount(meshes.length), Triangles: formatCount(triangles) }} />
  );
}

function LevelFile({ index }: { index: number }): VNode {
  const editor = useEditor();
  const file = useComputed(() => editor.state.project.value.levels[index]?.file).value;
  const isMissing = file !== undefined && editor.workspace.library.missing.value.includes(file);
  return (
    <div class="buttons">
      <span class={`grow path ${isMissing ? 'warning' : 'muted'}`} title={file}>
        {isMissing ? `${file} is missing` : file}
      </span>
      <button
        type="button"
        class="button small"
        title="Read the level from a file again. Pipes and tags are kept."
        onClick={() => void attempt(editor, () => chooseReplacement(editor, file!))}
      >
        <Icon name="import" size={14} /> {isMissing ? 'Locate…' : 'Re-import…'}
      </button>
    </div>
  );
}

const rowsOf = (settings: Settings, source: SettingSource): VNode[] =>
  Object.entries(settings).map(([name, setting]) => (
    <SettingRow key={name} name={name} setting={setting} source={source} />
  ));

/** Shows the selected levels and boxes or, if there are none, the selected meshes. */
export function LevelInspector(): VNode {
  const { state } = useEditor();
  const sources = useMemo(() => ({ level: levelSource(state), move: meshMoveSource(state) }), [state]);
  const selection = state.selection.value;
  const indices = [...selectedLevels(state.project.peek(), selection)];
  const name = useComputed(() => levelName(state.project.value.levels[indices[0]] ?? {})).value;
  const allBoxes = indices.every((index) => state.project.peek().levels[index]?.box);
  const allGenerated = indices.length > 0 && indices.every((index) => state.project.peek().levels[index]?.generate);
  const [first] = selection;
  const isOne = indices.length === 1;

  return (
    <>
      {indices.length === 0 ? (
        <Heading
          icon="mesh"
          title={selection.length === 1 && first.kind === 'mesh' ? first.mesh : counted(selection.length, 'mesh')}
        />
      ) : (
        <Heading
          icon={allBoxes ? 'box' : 'level'}
          title={isOne ? name : counted(indices.length, allBoxes ? 'box' : 'level')}
          onRename={isOne ? (typed) => rename(state, { kind: 'level', level: indices[0] }, typed) : undefined}
        />
      )}
      <div class="scroll">
        <section class="summary">
          <Measures />
          {isOne && !allBoxes && !allGenerated && <LevelFile index={indices[0]} />}
        </section>
        {allGenerated && <Generator />}
        {allGenerated && isOne && <Rooms level={indices[0]} />}
        {selection.length === 1 && first.kind === 'mesh' && <Rooms level={first.level} mesh={first.mesh} />}
        <Group title="Placement">
          {indices.length === 0
            ? rowsOf(MOVE_SETTINGS, sources.move)
            : rowsOf(allBoxes ? BOX_SETTINGS : LEVEL_SETTINGS, sources.level)}
        </Group>
        <Routing />
        {isOne && <LevelFileGroups index={indices[0]} />}
      </div>
    </>
  );
}
