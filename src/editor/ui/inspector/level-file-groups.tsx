import { useComputed, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { materialNamesOf } from '../../../level/level-content.js';
import { labelMeshes, lookUp, strongestTag } from '../../../level/mesh-labels.js';
import type { LevelModel } from '../../../level/model.js';
import { LEVEL_TAGS, type LevelEntry } from '../../../project/level-entry.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { TextField } from '../controls/text-field.js';
import { Group } from './group.js';
import { Row } from './setting-row.js';
import { UnseenList } from './unseen-list.js';

const TAG_CHOICES = [['', 'As the mesh has it'], ...LEVEL_TAGS.map((tag) => [tag, tag] as const)] as const;

interface GroupProps {
  entry: LevelEntry;
  model: LevelModel;
  /** Sets one key of the entry as an undo step. Undefined removes it. */
  set: (label: string, key: keyof LevelEntry, value: object | undefined) => void;
}

function LeftOut({ entry, model, set }: GroupProps): VNode | null {
  const unseen = useMemo(
    () => labelMeshes(entry, model).filter((mesh) => mesh.unseen),
    [model, entry.include, entry.types, entry.materialTags, entry.materialTypes],
  );
  if (unseen.length === 0) return null;
  return (
    <Group title="Left out">
      <UnseenList meshes={unseen} onChange={(include) => set('Change what is left out', 'include', include)} />
    </Group>
  );
}

function Materials({ entry, model, set }: GroupProps): VNode | null {
  const names = useMemo(() => materialNamesOf(model.meshes).sort((a, b) => a.localeCompare(b)), [model]);
  const chosen = useSignal('');
  if (names.length === 0) return null;
  const material = names.includes(chosen.value) ? chosen.value : names[0];
  const labelsOf = (name: string): [tag?: string, type?: string] => [
    strongestTag(lookUp(entry.materialTags, name)),
    lookUp(entry.materialTypes, name),
  ];
  const [tag = '', type = ''] = labelsOf(material);
  const label = (key: 'materialTags' | 'materialTypes', value: string): void => {
    const others = Object.entries(entry[key] ?? {}).filter(([name]) => name !== material);
    const all = value === '' ? others : [...others, [material, value] as const];
    set("Change a material's label", key, all.length > 0 ? Object.fromEntries(all) : undefined);
  };
  const choices = names.map((name) => [name, [name, ...labelsOf(name)].filter(Boolean).join(' · ')] as const);
  return (
    <Group title="Routing by material">
      <Row label="Material" help="The tag and type below go to every face that has this material.">
        <ChoiceField label="Material" value={material} choices={choices} onChoose={(name) => (chosen.value = name)} />
      </Row>
      <Row label="Tag" help="PipeIgnore lets pipes pass freely, and PipeWall square on, with a sleeve.">
        <ChoiceField
          label="Material tag"
          value={tag}
          choices={TAG_CHOICES}
          onChoose={(to) => label('materialTags', to)}
        />
      </Row>
      <Row label="Type" help="Any word, such as glass. Nothing hangs from the type sky.">
        <TextField
          class="field"
          aria-label="Material type"
          value={type}
          onCommit={(text) => label('materialTypes', text.trim())}
        />
      </Row>
    </Group>
  );
}

/** The groups that only a level from a file has. */
export function LevelFileGroups({ index }: { index: number }): VNode | null {
  const { state, workspace } = useEditor();
  const entry = useComputed(() => state.project.value.levels).value.at(index);
  const model = workspace.library.inUse.value.get(entry?.file ?? '')?.model;
  if (!entry || !model) return null;
  const set: GroupProps['set'] = (label, key, value) =>
    state.history.edit(label, ({ levels }) => {
      if (value) Object.assign(levels[index], { [key]: value });
      else delete levels[index][key];
    });
  return (
    <>
      <Materials entry={entry} model={model} set={set} />
      <LeftOut entry={entry} model={model} set={set} />
    </>
  );
}
