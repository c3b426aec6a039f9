import type { JSX, VNode } from 'preact';

type Props = JSX.IntrinsicElements['textarea'] & { readonly value: string };

/** A textarea that grows. A hidden copy of `value` sets its height, since some browsers lack `field-sizing`. */
export function TextArea({ class: className = '', ...props }: Props): VNode {
  return (
    <div class={`text-area ${className}`}>
      <div aria-hidden="true" data-text={props.value} />
      <textarea rows={1} {...props} />
    </div>
  );
}
