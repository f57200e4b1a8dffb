/** A place in the vertical sheet that a cable hangs in: metres along its plan, and height. */
export interface SheetPoint {
  x: number;
  y: number;
}

/** A cable's curve in its sheet. `parameter` is the radius of its catenaries at their lowest point. */
export interface Drape {
  parameter: number;
  /** The indices of the ground points that it touches, both ends included. */
  touches: number[];
  length: number;
}

/** Metres by which a chord may leave the curve. */
const CHORD_ERROR = 0.0005;
const [LOOSEST, TAUTEST] = [1e-4, 1e6];

const spread = (from: SheetPoint, to: SheetPoint, parameter: number): number =>
  2 * parameter * Math.sinh((to.x - from.x) / (2 * parameter));

/** The height at `x` of the catenary through two points. The product of sines keeps its precision when nearly taut. */
function heightAt(from: SheetPoint, to: SheetPoint, parameter: number, x: number): number {
  const tilt = Math.asinh((to.y - from.y) / spread(from, to, parameter));
  const half = (x - from.x) / (2 * parameter);
  return from.y + 2 * parameter * Math.sinh(half) * Math.sinh((x - to.x) / (2 * parameter) + tilt);
}

/** The slope at which the catenary through two points leaves the first. */
export const slopeAt = (from: SheetPoint, to: SheetPoint, parameter: number): number =>
  Math.sinh(Math.asinh((to.y - from.y) / spread(from, to, parameter)) - (to.x - from.x) / (2 * parameter));

/** Between neighbouring ground points, the cable lies on the ground. With no ground but its ends, it never does. */
const liesBetween = (ground: SheetPoint[], from: number, to: number): boolean => to === from + 1 && ground.length > 2;

/** The lowest chain of catenaries that passes over every ground point: a convex hull whose edges sag. */
export function drapeWith(ground: SheetPoint[], parameter: number): Drape {
  const touches = [0];
  for (let next = 1; next < ground.length; next++) {
    while (touches.length > 1) {
      const { x, y } = ground[touches[touches.length - 1]];
      if (heightAt(ground[touches[touches.length - 2]], ground[next], parameter, x) < y) break;
      touches.pop();
    }
    touches.push(next);
  }
  let length = 0;
  for (let i = 1; i < touches.length; i++) {
    const [from, to] = [ground[touches[i - 1]], ground[touches[i]]];
    const lies = liesBetween(ground, touches[i - 1], touches[i]);
    length += Math.hypot(to.y - from.y, lies ? to.x - from.x : spread(from, to, parameter));
  }
  return { parameter, touches, length };
}

/** The drape that is nearest to a length. */
export function drapeOfLength(ground: SheetPoint[], length: number): Drape {
  let [loose, taut] = [LOOSEST, TAUTEST];
  while (taut > loose * (1 + 1e-5)) {
    const middle = Math.sqrt(loose * taut);
    if (drapeWith(ground, middle).length > length) loose = middle;
    else taut = middle;
  }
  return drapeWith(ground, taut);
}

/** Points along a drape, among them one at each `x` of `corners`. Even steps in `x` give a catenary an even error. */
export function pointsOf(ground: SheetPoint[], { parameter, touches }: Drape, corners: number[]): SheetPoint[] {
  const step = Math.min(Math.sqrt(8 * CHORD_ERROR * parameter), 0.3 * parameter);
  const points = [ground[0]];
  for (let i = 1; i < touches.length; i++) {
    const [from, to] = [ground[touches[i - 1]], ground[touches[i]]];
    const lies = liesBetween(ground, touches[i - 1], touches[i]);
    const count = lies ? 1 : Math.ceil((to.x - from.x) / step);
    const steps = Array.from({ length: count - 1 }, (_, n) => from.x + ((to.x - from.x) * (n + 1)) / count);
    for (const x of [...steps, ...corners.filter((at) => at > from.x && at < to.x)].sort((a, b) => a - b))
      points.push({ x, y: heightAt(from, to, lies ? TAUTEST : parameter, x) });
    points.push(to);
  }
  return points;
}
