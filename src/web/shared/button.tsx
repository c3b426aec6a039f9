import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

interface Props {
  readonly icon?: IconName;
  /** The name of a button that shows only its icon. */
  readonly label?: string;
  readonly primary?: boolean;
  readonly quiet?: boolean;
  readonly disabled?: boolean;
  readonly children?: ComponentChildren;
  onClick(): void;
}

/** Uses `aria-disabled`, since `disabled` would move the keyboard focus to the top of the page. */
export function Button({ icon, label, primary, quiet, disabled, children, onClick }: Props): VNode {
  return (
    <button
      type="button"
      class={joinClasses('button', { primary, quiet })}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

export function joinClasses(base: string, modifiers: Record<string, unknown>): string {
  return [base, ...Object.keys(modifiers).filter((name) => modifiers[name])].join(' ');
}
