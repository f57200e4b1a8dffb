import { advance, dot, reject, subtract } from '../math/vec3.js';
import { inspect } from './inspect.js';
import type { Leg } from './leg.js';
import { rateAlong } from './search/cost-bound.js';
import { SAME_LINE } from './search/grid.js';
import { DIRECTIONS, Y_AXIS } from './search/headings.js';
import type { SearchRules } from './search/rules.js';
import { cellsBeyond, exitCost } from './seeds.js';
import { easeOffsets } from './shape/offsets.js';
import { runOf } from './shape/shape-route.js';
import { leadOutAtGrid, type Exit } from './terminal.js';

export interface DirectLeg extends Leg {
  cost: number;
}

/** The straight between two exits that face each other, with an offset halfway if they are a little out of line. */
function join(rules: SearchRules, from: Exit, to: Exit, mayBeLong: boolean): DirectLeg | undefined {
  const { steps, prices, tolls } = rules;
  const { spacing, minStraight } = steps.grid.plan;
  const { direction, sweep } = steps.context.headings[from.heading];
  const [forward, between] = [DIRECTIONS[direction], subtract(to.point, from.point)];
  const length = dot(between, forward);
  const isShort = length < from.least + to.least + 2 * (spacing + minStraight);
  if (length <= SAME_LINE || !(isShort || mayBeLong)) return undefined;

  const shifts = reject(between, forward)
    .map(Math.abs)
    .filter((shift) => shift > SAME_LINE);
  const widestShift = Math.min(minStraight, direction >> 1 === Y_AXIS ? rules.riserOffset : Infinity);
  const mostShifts = !isShort ? 0 : rules.rollingOffsets ? 2 : 1;
  if (shifts.length > mostShifts || shifts.some((shift) => shift >= widestShift)) return undefined;

  const [cell] = tolls ? cellsBeyond(steps, from) : [];
  const rate =
    rateAlong(prices, forward[Y_AXIS], from.point[Y_AXIS]) + (cell === undefined ? 0 : tolls!.rate(cell, sweep));
  const offsetCost = shifts.length === 0 ? 0 : shifts.reduce((sum, shift) => sum + shift + prices.turn, prices.turn);
  const offset =
    shifts.length === 0 ? [] : [advance(from.point, forward, length / 2), advance(to.point, forward, -length / 2)];
  return {
    points: [from.point, ...offset, to.point],
    exits: [from, to],
    seedLengths: [Infinity, Infinity],
    cost: length * rate + offsetCost + exitCost(from, prices) + exitCost(to, prices),
  };
}

/**
 * The cheapest clear leg that needs no search. A short one would leave the search's two sides no cell to meet in;
 * `mayBeLong` admits a long one too, if it is straight.
 */
export function directLeg(
  rules: SearchRules,
  departures: Exit[],
  targets: Exit[],
  mayBeLong: boolean,
): DirectLeg | undefined {
  const { context } = rules.steps;
  const isClear = (leg: Leg): boolean => {
    const { points } = easeOffsets(runOf(leg, context.elbowReach), context.section.bendRadius);
    return !inspect(context, points, leg.exits.map(leadOutAtGrid)).clash;
  };
  const candidates: DirectLeg[] = [];
  for (const from of departures) {
    for (const to of targets) {
      const leg = to.heading === context.headings[from.heading].reverse && join(rules, from, to, mayBeLong);
      if (leg) candidates.push(leg);
    }
  }
  return candidates.sort((a, b) => a.cost - b.cost).find(isClear);
}
