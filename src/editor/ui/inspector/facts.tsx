import type { VNode } from 'preact';

/** A few labelled figures, side by side. */
export function Facts({ facts }: { facts: Record<string, string> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
