import { boundsAround } from '../math/bounds.js';
import { advance, distance, dot, heading } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import type { RouteContext } from './context.js';
import { firstStraightClash } from './inspect.js';
import { liesOn, ON_THE_LINE, SHARPEST_JUNCTION } from './meeting.js';
import { noRoute, type NoRoute } from './no-route.js';
import { PLACED_PIPES } from './query-log.js';
import { DIRECTIONS, upOf } from './search/headings.js';
import { leadOutAtGrid, type Exit, type Terminal } from './terminal.js';

/** Why an end cannot be left at all, if pipes take every way out of it. That is much quicker to see than to search for. */
function noWayOut(context: RouteContext, { name, place, exits }: Terminal & { exits: Exit[] }): NoRoute | undefined {
  const blockers = new Set<string>();
  for (const exit of exits) {
    const way = context.headings[exit.heading];
    const to = advance(exit.point, DIRECTIONS[way.direction], exit.least);
    const pipe = firstStraightClash(context, exit.point, to, upOf(way), leadOutAtGrid(exit))?.pipe;
    if (!pipe) return undefined;
    blockers.add(pipe.owner);
  }
  const describe = (at: string): string => `${quote([...blockers][0])} leaves no room for the ${name} at ${at}.`;
  return { ...noRoute(context, 'too-narrow', place, describe), blockers: [...blockers] };
}

/** An end as the pipes that touch it leave it. Where it meets the end of one other pipe, leaving at an angle to that pipe costs a turn, for the elbow between them. */
export function amongPipes(context: RouteContext, terminal: Terminal & { exits: Exit[] }): Terminal | NoRoute {
  const point = context.toWorld(terminal.place);
  const near = context.solidsNear(boundsAround(point, point, ON_THE_LINE), PLACED_PIPES);
  const crowded = near.length > 0 && noWayOut(context, terminal);
  if (crowded) return crowded;
  const mates = near.filter(
    ({ solid, tips }) =>
      tips && liesOn(point, solid.from, solid.to) && tips.some((tip) => distance(tip, point) < ON_THE_LINE),
  );
  if (mates.length !== 1) return terminal;
  const along = context.directionToLocal(heading(mates[0].solid.from, mates[0].solid.to));
  const isInLine = (exit: Exit): boolean =>
    Math.abs(dot(DIRECTIONS[context.headings[exit.heading].direction], along)) > SHARPEST_JUNCTION;
  const exits = terminal.exits.map((exit) => (isInLine(exit) ? exit : { ...exit, turns: exit.turns + 1 }));
  return { ...terminal, exitsOn: () => exits };
}
