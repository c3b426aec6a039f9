import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

const ICONS = {
  good: 'check',
  bad: 'cross',
  warn: 'alert',
  busy: 'search',
  hint: 'bulb',
  plain: 'dots',
} satisfies Record<string, IconName>;

export interface Message {
  readonly tone: keyof typeof ICONS;
  readonly title: string;
  readonly detail?: ComponentChildren;
}

/** Shows a message by icon and text as well as colour. `isSilent` turns off screen-reader announcements. */
export function Status({
  tone,
  title,
  detail,
  name,
  isSilent,
}: Message & { name: string; isSilent?: boolean }): VNode {
  return (
    <div class={`status ${tone}`} role="status" aria-label={name} aria-live={isSilent ? 'off' : 'polite'}>
      <Icon name={ICONS[tone]} />
      <p>
        <strong>{title}</strong> {detail}
      </p>
    </div>
  );
}
