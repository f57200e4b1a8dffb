import type { VNode } from 'preact';
import { resolvePipe } from '../../../project/pipe.js';
import type { Preset } from '../../../project/presets.js';
import { isRound, STYLE_TABLE } from '../../../project/styles.js';

const ROUND_RUN = 'M-4 44H28a14 14 0 0 0 14-14v0a14 14 0 0 1 14-14H88';
const SQUARE_RUN = 'M-4 44H42V16H88';

/** A render of a built-in preset, or of a pipe with none. */
export function PresetPicture({ name }: { name: string }): VNode {
  const { href } = new URL(`../../../../assets/preset-pictures/${name || 'plain'}.jpg`, import.meta.url);
  return <img class="picture" src={href} alt="" draggable={false} />;
}

/** A sketch of a run in the colour of one of the user's own presets. */
export function PresetSketch({ preset }: { preset: Preset }): VNode {
  const { style, color } = resolvePipe({ name: '', ...preset });
  const run = isRound({ style }) ? ROUND_RUN : SQUARE_RUN;
  return (
    <svg class="picture" viewBox="0 0 84 60" preserveAspectRatio="xMidYMid slice" fill="none" aria-hidden="true">
      <g stroke={STYLE_TABLE[style].finish.swatch ?? color}>
        <path d={run} stroke-width="11" />
        <path d="M14 35v18M70 7v18" stroke-width="5" />
      </g>
      <path d={run} stroke="#000" opacity="0.25" stroke-width="3.5" transform="translate(2.5 3.5)" />
      <path d={run} stroke="#fff" opacity="0.35" stroke-width="2" transform="translate(-1.5 -2)" />
    </svg>
  );
}
