import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { LabelledMesh } from '../../../level/mesh-labels.js';
import { UNSEEN_KINDS } from '../../../level/unseen-names.js';
import { formatCount } from '../../actions/format.js';
import { Icon } from '../icons.js';

/** A level may have thousands of proxies, so the rest are found by searching. */
const MAX_LISTED = 100;

interface KindProps {
  title: string;
  meshes: LabelledMesh[];
  onChange: (meshes: LabelledMesh[], include: boolean) => void;
}

function Kind({ title, meshes, onChange }: KindProps): VNode {
  const isOpen = useSignal(false);
  const search = useSignal('');
  const included = meshes.filter(({ isLeftOut }) => !isLeftOut).length;
  const isAll = included === meshes.length;
  const found = meshes.filter(({ source }) => source.name.toLowerCase().includes(search.value.toLowerCase()));
  return (
    <li>
      <div class="buttons">
        <label class="check grow">
          <input
            type="checkbox"
            checked={isAll}
            indeterminate={included > 0 && !isAll}
            onChange={() => onChange(meshes, !isAll)}
          />
          {title}
        </label>
        <button
          type="button"
          class="muted"
          aria-label={`List ${title}`}
          aria-expanded={isOpen.value}
          onClick={() => (isOpen.value = !isOpen.value)}
        >
          {formatCount(meshes.length)} <Icon name="expand" size={13} />
        </button>
      </div>
      {isOpen.value && (
        <div class="names">
          {meshes.length > MAX_LISTED && (
            <input
              class="field"
              type="search"
              placeholder="Find by name"
              aria-label={`Find in ${title}`}
              value={search.value}
              onInput={({ currentTarget }) => (search.value = currentTarget.value)}
            />
          )}
          {found.slice(0, MAX_LISTED).map((mesh) => (
            <label class="check" key={mesh.source.name} title={mesh.source.name}>
              <input type="checkbox" checked={!mesh.isLeftOut} onChange={() => onChange([mesh], mesh.isLeftOut)} />
              <span class="text">{mesh.source.name}</span>
            </label>
          ))}
          {found.length > MAX_LISTED && <p class="muted">and {formatCount(found.length - MAX_LISTED)} more</p>}
        </div>
      )}
    </li>
  );
}

interface UnseenListProps {
  /** The level's meshes that nobody sees. */
  meshes: LabelledMesh[];
  /** Gets the level's new `include`. */
  onChange: (include: string[] | undefined) => void;
}

/** Lists what is left out of a level by its kind, with a box to tick for each kind and each mesh. */
export function UnseenList({ meshes, onChange }: UnseenListProps): VNode {
  const change = (some: LabelledMesh[], include: boolean): void => {
    const changed = new Set(some);
    const kept = meshes.filter((mesh) => (changed.has(mesh) ? include : !mesh.isLeftOut));
    onChange(kept.length > 0 ? kept.map(({ source }) => source.name) : undefined);
  };
  return (
    <div class="unseen">
      <p class="note">Players never see these, so they are left out. Tick any that pipes should go round.</p>
      <ul>
        {Object.entries(UNSEEN_KINDS).map(([kind, title]) => {
          const own = meshes.filter(({ unseen }) => unseen === kind);
          return own.length > 0 && <Kind key={kind} title={title} meshes={own} onChange={change} />;
        })}
      </ul>
    </div>
  );
}
