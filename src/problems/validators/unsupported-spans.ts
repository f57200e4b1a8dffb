import { placesNear, runOf } from '../../dress/run.js';
import { formatPoint } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Pipe } from '../../project/pipe.js';
import { pointAt, type Span } from '../../route/spans.js';
import type { Fix } from '../fix.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

/** In multiples of `supportSpacing`. One support may be missing, as over a doorway, before a span counts as long. */
const LONGEST_SPAN = 2.5;

/** Only the level part of a stretch can sag, so a riser adds nothing to it. */
function levelLength(spans: readonly Span[], from: number, to: number): number {
  return spans.reduce((total, { distance, length, forward: [x, , z] }) => {
    const shared = Math.min(to, distance + length) - Math.max(from, distance);
    return total + Math.max(shared, 0) * Math.hypot(x, z);
  }, 0);
}

function fixFor({ name, supports }: Pipe, hasSupports: boolean): Fix | undefined {
  if (supports !== 'auto')
    return { label: 'Allow any support', action: 'set', pipe: name, settings: { supports: 'auto' } };
  if (!hasSupports) return { label: 'Turn supports off', action: 'set', pipe: name, settings: { supports: 'none' } };
  return undefined;
}

function check({ pipe, route: { centreline }, dressing: { supportedAt } }: BuiltPipe): Problem[] {
  if (!supportedAt || pipe.supports === 'none') return [];
  const run = runOf(pipe, centreline);
  const limit = LONGEST_SPAN * pipe.supportSpacing;
  const walls = centreline.crossings.flatMap(({ entry }) => placesNear(run, entry).slice(0, 1));
  const held = [0, run.length, ...supportedAt, ...walls.map(({ span, along }) => span.distance + along)];
  const [longest] = held
    .sort((a, b) => a - b)
    .flatMap((from, i) => (held[i + 1] - from > limit ? { from, to: held[i + 1] } : []))
    .map(({ from, to }) => ({ middle: (from + to) / 2, length: levelLength(run.spans, from, to) }))
    .sort((a, b) => b.length - a.length);
  if (!(longest?.length > limit)) return [];
  const span = run.spans.findLast(({ distance }) => distance <= longest.middle)!;
  const place = pointAt(span, longest.middle - span.distance);
  const message =
    `It has no support for ${longest.length.toFixed(1)} m around ${formatPoint(place)}. ` +
    'Move it nearer to a surface, or raise "supportReach".';
  const fix = fixFor(pipe, supportedAt.length > 0);
  return [{ kind: 'unsupported-span', severity: 'warning', pipe: pipe.name, message, place, fix }];
}

/** The longest stretch of each pipe that asks for supports and got none. */
export const unsupportedSpans = (): Validator => eachPipe(check);
