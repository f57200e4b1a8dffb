// Gauges, drains and vents: small branches tapped into the wall of the pipe.
import { clamp } from '../../math/scalar.js';
import { cross, negate, normalize, reject, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import { DIAL, LOOP_TUBE } from '../../parts/equipment-shapes.js';
import { stationAt } from '../../route/spans.js';
import { Assembly, type Jig } from '../assembly.js';
import { directionsNear } from '../hand/turns.js';
import type { Layout } from '../layout.js';
import type { Mark } from '../marks.js';
import { neighbour, type Run } from '../run.js';
import { variantsOf } from '../variants.js';
import { addLever, stemDirections } from './valves.js';

/** A gauge faces the side with more free room, measured up to this many metres. */
const AISLE = 3;

/** A boss on the pipe, a nipple and a cock, up the Z axis. Returns the height of the cock's top. */
function addCock(stem: Jig, run: Run, bore: number): number {
  const { palette, size } = run;
  const foot = size / 2 + 0.8 * bore;
  stem.stack('collar', palette.casting, 1.6 * bore, 0.3 * size, foot);
  const middle = foot + 2.1 * bore;
  // The nipple runs on through the nuts, so that no gap shows where a bake leaves them out.
  stem.stack('rod', palette.hardware, bore, foot, middle + 1.2 * bore);
  stem.stack('valve-body', palette.brass, 1.6 * bore, middle - 0.7 * bore, middle + 0.7 * bore);
  for (const way of [-1, 1])
    stem.stack('nut', palette.brass, 1.65 * bore, middle + way * 0.6 * bore, middle + way * 1.2 * bore);
  const spindle = stem.at([0, 0, middle], stem.up, stem.forward);
  spindle.stack('rod', palette.brass, 0.6 * bore, 0.5 * bore, 1.15 * bore);
  addLever(spindle.at([0, 0, 0], spindle.forward, spindle.side), run, 1.15 * bore, 3.2 * bore);
  return middle + 1.2 * bore;
}

function addDial(facing: Jig, { palette }: Run, diameter: number, depth: number): void {
  facing.stack('gauge-case', palette.hardware, diameter, -depth / 2, depth / 2);
  const width = DIAL.width * diameter;
  facing.put('dial', palette.print, [0, 0, DIAL.depth * depth], [width, width, width], { kind: 'dial' });
}

function gauge(layout: Layout, mark: Mark, along: number, direction: Vec3, diameter: number): Assembly {
  const { run } = layout;
  const { palette, pipe } = run;
  const assembly = new Assembly(run, 'pressure gauge', mark.span, along, diameter / 2);
  assembly.toward = direction;
  const stem = assembly.jig(direction).branch();
  const [bore, depth] = [Math.min(0.16 * diameter, 0.45 * pipe.diameter), 0.34 * diameter];
  let top = addCock(stem, run, bore);
  const nippleFrom = top;
  if (pipe.service === 'steam') {
    // A pigtail holds water that keeps the steam off the gauge.
    const width = (0.7 * bore) / LOOP_TUBE;
    const centre: Vec3 = [0.3 * bore, (width - 0.7 * bore) / 2, top + 0.7 * width];
    stem.at(centre, stem.side, stem.forward).put('loop', palette.hardware, [0, 0, 0], [width, width, width]);
    top += 1.2 * width;
  }
  top += 0.9 * bore;
  stem.stack('rod', palette.hardware, 0.7 * bore, nippleFrom, top + 1.2 * bore);
  stem.stack('nut', palette.brass, 1.4 * bore, top, top + 1.2 * bore);
  top += 0.8 * bore;
  // A dial that stands or hangs faces the aisle. One that sticks out sideways faces along its stem.
  if (Math.abs(direction[1]) > 0.5) {
    const centre = stem.point(0, 0, top + diameter / 2);
    const sides = [stem.side, negate(stem.side)];
    const [left, right] = sides.map((side) => layout.roomToward(centre, side, AISLE));
    const isLeft = left === right ? mark.random('face') < 0.5 : left > right;
    const toAisle = sides[isLeft === !mark.look?.flip ? 0 : 1];
    addDial(
      stem.at([0, 0, top + 0.46 * diameter], toAisle, direction[1] > 0 ? direction : negate(direction)),
      run,
      diameter,
      depth,
    );
  } else {
    addDial(stem.at([0, 0, top + depth / 2], direction, normalize(reject(UP, direction))), run, diameter, depth);
  }
  stem.encloseInBox();
  return assembly;
}

export function fitGauge(layout: Layout, mark: Mark, range: number): Assembly | undefined {
  const bore = layout.run.pipe.diameter;
  const diameter = Math.min(5 * bore, clamp(0.05 + 0.7 * bore, 0.06, 0.25));

  return layout.fitNear(mark, { half: diameter, range }, (along) =>
    variantsOf(stemDirections(layout, mark), (direction) => gauge(layout, mark, along, direction, diameter)),
  );
}

/** Whether a level straight is a low point of the run. Where that is not clear, the seed decides. */
function isLow(run: Run, { span, random }: Mark): boolean {
  const [before, after] = [neighbour(run, span, -1), neighbour(run, span, 1)];
  const climb = (after ? stationAt(after, after.length).forward[1] : 0) - (before?.forward[1] ?? 0);
  return Math.abs(climb) > 0.5 ? climb > 0 : random('drain') < 0.5;
}

export function fitDrainOrVent(layout: Layout, mark: Mark, range: number): Assembly | undefined {
  const { run } = layout;
  const bore = Math.min(0.45 * run.pipe.diameter, 0.018 + 0.07 * run.pipe.diameter);
  const { look, span } = mark;
  const type = look?.type ?? (isLow(run, mark) ? 'drain' : 'vent');
  const up = uprightTo(span.forward);
  const directions =
    look?.turn === undefined ? [type === 'drain' ? negate(up) : up] : directionsNear(run.pipe, span.forward, look.turn);
  const cockAt = (along: number, toward: Vec3): Assembly => {
    const assembly = Object.assign(new Assembly(run, type, span, along, 2 * bore), { type, toward });
    const stem = assembly.jig().at([0, 0, 0], toward, cross(type === 'drain' ? negate(toward) : toward, span.forward));
    const top = addCock(stem, run, bore);
    stem.stack('rod', run.palette.hardware, bore, top, top + bore);
    stem.stack('cap', run.palette.hardware, 1.4 * bore, top + bore, top + 2.1 * bore);
    stem.encloseInBox();
    return assembly;
  };
  return layout.fitNear(mark, { half: 3 * bore, range }, (along) =>
    variantsOf(directions, (direction) => cockAt(along, direction)),
  );
}
