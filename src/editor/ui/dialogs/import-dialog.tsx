import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { labelMeshes } from '../../../level/mesh-labels.js';
import { summarize } from '../../../level/summarize.js';
import { scale as scaled, subtract } from '../../../math/vec3.js';
import { attempt } from '../../actions/action.js';
import { formatCount, formatSize } from '../../actions/format.js';
import { counted } from '../../../project/counted.js';
import { importLevels } from '../../actions/import-actions.js';
import { type PendingImport } from '../../actions/editor.js';
import { offerKit } from '../../actions/kit-actions.js';
import { DEMO_NAME } from '../../actions/open-actions.js';
import type { PickedFiles } from '../../storage/browser-files.js';
import { useEditor } from '../context.js';
import { ChoiceField } from '../controls/choice-field.js';
import { Icon } from '../icons.js';
import { Facts } from '../inspector/facts.js';
import { Row } from '../inspector/setting-row.js';
import { UnseenList } from '../inspector/unseen-list.js';
import { Modal } from './modal.js';
import { LeaveDemo } from './leave-demo.js';

const UNITS = { Metres: 1, Centimetres: 0.01, Millimetres: 0.001, Inches: 0.0254, Feet: 0.3048 };
const UP_AXES = [
  ['y', 'Y, as in most exports'],
  ['z', 'Z, as in most STL and CAD files'],
] as const;

const MAX_LIKELY_SIZE = 500;
const MIN_LIKELY_SIZE = 0.5;

function sizeWarning([width, height, depth]: number[], upAxis: string): string | undefined {
  const longest = Math.max(width, height, depth);
  if (longest > MAX_LIKELY_SIZE) return 'That is very large for a level. The file may be in smaller units.';
  if (longest < MIN_LIKELY_SIZE) return 'That is very small for a level. The file may be in larger units.';
  if (height > 2 * depth && width > 2 * depth)
    return `It seems to stand on edge. Its up axis may be ${upAxis === 'y' ? 'Z' : 'Y'}.`;
  return undefined;
}

interface LevelOptionsProps {
  pending: PendingImport;
  /** The file that it may replace. */
  match: string | undefined;
  onChange: (change: Partial<PendingImport>) => void;
}

function LevelOptions({ pending, match, onChange }: LevelOptionsProps): VNode {
  const { name, level, scale, upAxis, replaces, include } = pending;
  const { unseen, count, summary } = useMemo(() => {
    const meshes = labelMeshes({ file: name, include }, level.model);
    const inUse = meshes.filter(({ isLeftOut }) => !isLeftOut).map(({ source }) => source);
    return {
      unseen: meshes.filter((mesh) => mesh.unseen),
      count: inUse.length,
      summary: include ? summarize(inUse) : level.summary,
    };
  }, [level, include]);
  const [x, y, z] = scaled(subtract(summary.max, summary.min), scale);
  const size = upAxis === 'z' ? [x, z, y] : [x, y, z];
  const units = Object.entries(UNITS).map(([unit, metres]) => [String(metres), unit] as const);
  if (!Object.values(UNITS).includes(scale)) units.push([String(scale), `${scale} m to a unit`]);
  const warnings = [sizeWarning(size, upAxis) ?? [], level.model.warnings.slice(0, 3)].flat();
  return (
    <section class="import" aria-label={name}>
      <h3>
        <Icon name="level" /> <span class="text">{name}</span>
      </h3>
      <Facts
        facts={{
          'Width × height × depth': formatSize(size),
          Meshes: formatCount(count),
          Triangles: formatCount(summary.triangles),
        }}
      />
      <Row label="Units" help="What one unit of the file stands for.">
        <ChoiceField label="Units" value={String(scale)} choices={units} onChoose={(to) => onChange({ scale: +to })} />
      </Row>
      <Row label="Up axis" help="The axis that points up in the file.">
        <ChoiceField
          label="Up axis"
          value={upAxis}
          choices={UP_AXES}
          onChoose={(to) => onChange({ upAxis: to as 'y' })}
        />
      </Row>
      {match !== undefined && (
        <Row label="Import as" help="Replacing a level keeps the pipes, and its place, tags and types.">
          <ChoiceField
            label="Import as"
            value={replaces ?? ''}
            choices={[
              [match, `Replace ${match}, keeping its tags`],
              ['', 'Another level'],
            ]}
            onChoose={(to) => onChange({ replaces: to || undefined })}
          />
        </Row>
      )}
      {unseen.length > 0 && <UnseenList meshes={unseen} onChange={(to) => onChange({ include: to })} />}
      {warnings.map((warning) => (
        <p class="note warning" key={warning}>
          {warning}
        </p>
      ))}
    </section>
  );
}

export function ImportDialog({ imports, picked }: { imports: PendingImport[]; picked: PickedFiles }): VNode {
  const editor = useEditor();
  const chosen = useSignal(imports);
  const isBusy = useSignal(false);
  const isDemo = editor.workspace.name.value === DEMO_NAME && imports.every(({ replaces }) => !replaces);
  const leavesDemo = useSignal(true);
  const run = (): void => {
    isBusy.value = true;
    const imported = attempt(editor, () => importLevels(editor, chosen.value, isDemo && leavesDemo.value));
    void imported.then(() => (isBusy.value = false));
  };
  const aside = isDemo && <LeaveDemo leaves={leavesDemo} />;
  return (
    <Modal
      title={imports.length === 1 ? 'Import level' : `Import ${counted(imports.length, 'level')}`}
      submit={{ label: 'Import', run, disabled: isBusy.value }}
      aside={aside}
    >
      {chosen.value.map((pending, index) => (
        <LevelOptions
          key={index}
          pending={pending}
          match={imports[index].replaces}
          onChange={(change) => (chosen.value = chosen.value.with(index, { ...pending, ...change }))}
        />
      ))}
      <button type="button" class="button" onClick={() => void attempt(editor, () => offerKit(editor, picked))}>
        Use as a pipe kit instead…
      </button>
    </Modal>
  );
}
