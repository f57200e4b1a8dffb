import { CABLE_SETTINGS } from './cable-settings.js';
import type { Pipe } from './pipe.js';
import { strandsOf } from './section.js';
import { flexOf, isFlexible } from './styles.js';

const hasNoPath = ({ path }: Pipe): boolean => path.length === 0;
const isBunch = (pipe: Pipe): boolean => strandsOf(pipe) > 1;

const ALWAYS_READ = new Set([
  ...['start', 'end', 'startDir', 'endDir', 'via', 'path', 'closed', 'position', 'rotation'],
  ...['style', 'diameter', 'wear', 'plugs', 'collision', 'avoidObstacles', 'obstacleTypes', 'supportTypes'],
]);

/** The only other settings that a cable, a hose or a chain reads, and when each has an effect. */
const SOMETIMES_READ: Partial<Record<string, (pipe: Pipe) => boolean>> = {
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
  isFlexible(pipe) ? ALWAYS_READ.has(key) || (SOMETIMES_READ[key]?.(pipe) ?? false) : !(key in CABLE_SETTINGS);
