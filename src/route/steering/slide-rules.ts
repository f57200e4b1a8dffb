import type { Pipe } from '../../project/pipe.js';
import { sectionOf } from '../../project/section.js';
import { isLadder } from '../../project/styles.js';
import type { Centreline } from '../centreline.js';
import type { Tees } from '../tee.js';
import type { EndFreedom } from './rejoin.js';
import type { SlideRules } from './slide.js';

function endFreedomOf(pipe: Pipe, line: Centreline, side: 'start' | 'end', size: number, tees?: Tees): EndFreedom {
  const hosts = tees?.[side];
  if (hosts) return { may: 'slide', room: Math.max(size, ...hosts.flatMap((host) => [host.width, host.height])) };
  // A trunk stops short of its surfaces, and its pipes' own lead-outs are checked when they are laid.
  if (line.trunk) return { room: 0 };
  if (line[`${side}Surface`]) return { room: size / 2 + pipe.clearance };
  return { room: 0, may: pipe[`${side}Dir`] === 'any' ? 'turn' : undefined };
}

/** What limits the slides of one pipe's route, or of the trunk that the pipes of a bundle follow. */
export function slideRulesOf(pipes: Pipe[], lines: Centreline[], tees: Tees | undefined): SlideRules {
  const sections = pipes.map(sectionOf);
  const size = Math.max(...sections.flatMap(({ width, height }) => [width, height]));
  const [{ width, height, round }] = sections;
  const symmetry = round ? 'any' : width === height ? 'quarter' : 'half';
  return {
    size,
    radius: Math.max(...sections.map(({ bendRadius }) => bendRadius)),
    slope: Math.max(...pipes.map(({ slope }) => slope)),
    spread: Math.max(...lines.map(({ trunk }) => (trunk ? Math.hypot(...trunk.offset) : 0))),
    ends: [endFreedomOf(pipes[0], lines[0], 'start', size, tees), endFreedomOf(pipes[0], lines[0], 'end', size, tees)],
    roll: pipes.some(isLadder) ? 'none' : pipes.length > 1 ? 'quarter' : symmetry,
  };
}
