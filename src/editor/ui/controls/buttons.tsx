import type { ComponentProps, VNode } from 'preact';
import { Icon, type IconName } from '../icons.js';

interface IconButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  icon: IconName;
  label: string;
}

/** A small button that shows only an icon. */
export function IconButton({ icon, label, ...rest }: IconButtonProps): VNode {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} size={14} />
    </button>
  );
}
