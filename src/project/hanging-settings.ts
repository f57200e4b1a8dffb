import { CABLE_SETTINGS } from './cable-settings.js';
import type { Pipe } from './pipe.js';
import { strandsOf } from './section.js';
import { flexOf, isFlexible } from './styles.js';

const always = (): boolean => true;
const hasNoPath = ({ path }: Pipe): boolean => path.length === 0;
const isBunch = (pipe: Pipe): boolean => strandsOf(pipe) > 1;

/** The only settings that a cable, a hose or a chain reads, and when each has an effect. */
const READ_BY_CABLES: Partial<Record<string, (pipe: Pipe) => boolean>> = {
  ...Object.fromEntries(
    ['start', 'end', 'startDir', 'endDir', 'via', 'path', 'closed', 'position', 'rotation', 'style', 'diameter', 'wear', 'plugs', 'collision', 'avoidObstacles', 'obstacleTypes', 'supportTypes'].map((key) => [key, always]), // prettier-ignore
  ),
  elbowType: (pipe) => !hasNoPath(pipe),
  bendRadius: (pipe) => !hasNoPath(pipe) && pipe.elbowType === 'bent',
  length: hasNoPath,
  slack: (pipe) => hasNoPath(pipe) && pipe.length === 0,
  clipEvery: hasNoPath,
  strands: (pipe) => flexOf(pipe)!.body === 'cord',
  tieEvery: isBunch,
  seed: isBunch,
  color: (pipe) => flexOf(pipe)!.body !== 'links',
  service: (pipe) => flexOf(pipe)!.body === 'tube',
};

/** False for a cable's setting on a rigid pipe, and for a setting that a cable ignores. */
export const suitsStiffness = (pipe: Pipe, key: string): boolean =>
  isFlexible(pipe) ? (READ_BY_CABLES[key]?.(pipe) ?? false) : !(key in CABLE_SETTINGS);
