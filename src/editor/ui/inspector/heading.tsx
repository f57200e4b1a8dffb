import type { VNode } from 'preact';
import { ActionButton } from '../controls/action-button.js';
import { TextField } from '../controls/text-field.js';
import { Icon, type IconName } from '../icons.js';

interface HeadingProps {
  icon: IconName;
  title: string;
  onRename?: (name: string) => void;
}

/** Names what the inspector is showing. */
export function Heading({ icon, title, onRename }: HeadingProps): VNode {
  return (
    <div class="panel-head inspected">
      <Icon name={icon} />
      {onRename ? <TextField class="name" aria-label="Name" value={title} onCommit={onRename} /> : <h2>{title}</h2>}
      <ActionButton id="frame" class="icon-button" />
      {icon !== 'mesh' && <ActionButton id="duplicate" class="icon-button" />}
      {icon !== 'mesh' && <ActionButton id="delete" class="icon-button" />}
    </div>
  );
}
