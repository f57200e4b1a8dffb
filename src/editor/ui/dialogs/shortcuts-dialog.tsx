import type { VNode } from 'preact';
import { shortcutList } from '../../actions/shortcut-list.js';
import { useEditor } from '../context.js';
import { spellChord } from '../keyboard.js';
import { Modal } from './modal.js';

export function ShortcutsDialog(): VNode {
  const { state } = useEditor();
  return (
    <Modal title="Shortcuts" class="widest">
      <div class="shortcuts">
        {shortcutList(state.navigation.value).map(({ title, shortcuts }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ label, keys }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{spellChord(key)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}
