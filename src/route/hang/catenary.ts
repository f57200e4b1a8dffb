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
export function heightAt(from: SheetPoint, to: SheetPoint, parameter: number, x: number): number {
  const tilt = Math.asinh((to.y - from.y) / spread(from, to, parameter));
  const half = (x - from.x) / (2 * parameter);
  return from.y + 2 * parameter * Math.sinh(half) * Math.sinh((x - to.x) / (2 * parameter) + tilt);
}

/** The slope at which the catenary through two points leaves the first. */
export const slopeAt = (from: SheetPoint, to: SheetPoint, parameter: number): number =>
  Math.sinh(Math.asinh((to.y - from.y) / spread(from, to, parameter)) - (to.x - from.x) / (2 * parameter));

/** Between neighbouring ground points, the cable lies on the ground. With no ground but its ends, it never does. */
const liesBetween = (ground: SheetPoint[], from: number, to: number): boolean => to === from + 1 && ground.length > 2;

/** Whether the catenary through two points passes under one between them. */
function passesUnder(from: SheetPoint, to: SheetPoint, parameter: number, { x, y }: SheetPoint): boolean {
  // It sags at least as far as this parabola, which settles most points on a floor.
  const parabola = from.y + (x - from.x) * ((to.y - from.y) / (to.x - from.x) - (to.x - x) / (2 * parameter));
  return parabola < y || heightAt(from, to, parameter, x) < y;
}

/**
 * The lowest chain of catenaries that passes over every ground point: a convex hull whose edges sag. It can touch only
 * the points that a `looser` one does.
 */
export function drapeWith(ground: SheetPoint[], parameter: number, looser?: Drape): Drape {
  const touches = [0];
  const count = (looser?.touches ?? ground).length;
  for (let i = 1; i < count; i++) {
    const next = looser ? looser.touches[i] : i;
    for (let last = touches.length - 1; last > 0; last--) {
      if (passesUnder(ground[touches[last - 1]], ground[next], parameter, ground[touches[last]])) break;
      touches.pop();
    }
    touches.push(next);
  }
  let length = 0;
  for (let i = 1; i < touches.length; i++) {
    const from = ground[touches[i - 1]];
    const to = ground[touches[i]];
    const across = liesBetween(ground, touches[i - 1], touches[i]) ? to.x - from.x : spread(from, to, parameter);
    length += Math.sqrt((to.y - from.y) ** 2 + across ** 2);
  }
  return { parameter, touches, length };
}

/** The drape that is nearest to a length. */
export function drapeOfLength(ground: SheetPoint[], length: number): Drape {
  let [loose, taut] = [LOOSEST, TAUTEST];
  let looser: Drape | undefined;
  while (taut > loose * (1 + 1e-5)) {
    const drape = drapeWith(ground, Math.sqrt(loose * taut), looser);
    if (drape.length > length) [loose, looser] = [drape.parameter, drape];
    else taut = drape.parameter;
  }
  return drapeWith(ground, taut, looser);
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
