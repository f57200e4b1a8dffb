import type { VNode } from 'preact';
import { billOfMaterials, billToCsv, type BillRow } from '../../../bake/bill-of-materials.js';
import { attempt } from '../../actions/action.js';
import { formatCount } from '../../actions/format.js';
import { counted } from '../../../project/counted.js';
import { inWords } from '../../actions/names.js';
import type { EditorState } from '../../state.js';
import { download } from '../../storage/browser-files.js';
import { useEditor } from '../context.js';
import { Modal } from './modal.js';

const rowsOf = ({ project, built }: EditorState): BillRow[] =>
  billOfMaterials(project.value.pipes.flatMap(({ name }) => built.value.get(name) ?? []));

export function BillDialog(): VNode {
  const editor = useEditor();
  const { state, workspace, worker } = editor;
  const { pipes } = state.project.value;
  const failed = pipes.filter(({ name }) => state.built.value.get(name)?.route.failure).length;
  const save = async (): Promise<void> => {
    await worker.settled();
    download(`${workspace.stem}-materials.csv`, billToCsv(rowsOf(state)));
  };
  const aside = (
    <span class={failed > 0 ? 'warning' : 'muted'}>
      {counted(pipes.length - failed, 'pipe')}
      {failed > 0 && `, and ${failed} left out for having no route`}
    </span>
  );
  return (
    <Modal
      title="Bill of materials"
      class="wide"
      closeLabel="Close"
      submit={{ label: 'Save CSV', run: () => void attempt(editor, save) }}
      aside={aside}
    >
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th>Size</th>
            <th>Style</th>
            <th>Service</th>
            <th class="figure">Count</th>
            <th class="figure">Length</th>
          </tr>
        </thead>
        <tbody>
          {rowsOf(state).map(({ part, size, style, service, count, length }) => (
            <tr key={[part, size, style, service].join()}>
              <td>{part.charAt(0).toUpperCase() + part.slice(1)}</td>
              <td>{size}</td>
              <td>{inWords(style)}</td>
              <td>{inWords(service)}</td>
              <td class="figure">{formatCount(count)}</td>
              <td class="figure">{length !== undefined && `${length.toFixed(2)} m`}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Modal>
  );
}
