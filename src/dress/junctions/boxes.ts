import { advance, cross, dot, normalize, type Vec3 } from '../../math/vec3.js';
import { spread } from '../hull.js';
import { frameLip } from '../joints.js';
import { reachToward } from '../run.js';
import { reachWithin, type Port, type FittingBuilder } from './fitting-builder.js';

const SQUARE_ON = 0.9998;
/** How far the flare at the root of a branch duct reaches, in widths of the branch. */
const FLARE = 0.25;

/** The 45° cheeks that ease air into a branch, where it leaves a duct square on and the duct is deep enough to hide their backs. */
function addFlare(builder: FittingBuilder, port: Port, skin: number, reach: number): void {
  const [lead] = builder.ports;
  const { section, spans, palette } = port.run;
  const normal = cross(port.outward, lead.outward);
  const [half, depth] = [lead.outward, normal].map((axis) => reachToward(section, spans[0], axis));
  const corner = half * (1 + 2 * FLARE);
  if (corner > 2 * skin || skin + corner - half > reach - port.mouth.half) return;
  const side = Math.SQRT2 * corner;
  const diagonal = normalize(advance(port.outward, lead.outward, 1));
  builder.draw(port, skin, (jig) => {
    const turned = jig.at([0, 0, 0], diagonal, normal);
    turned.put('box', palette.skin, [0, 0, 0], [side, 1.98 * depth, side]);
    turned.encloseInBox();
  });
}

/** A sheet box that holds the end of every arm, whatever their sections and angles. */
export function makeBoxHub(builder: FittingBuilder): void {
  const { ports } = builder;
  const [lead] = ports;
  const { up } = lead.run.spans[0];
  const axes = [cross(up, lead.outward), up, lead.outward];
  const lip = frameLip(lead.run);
  const reachAlong = (axis: Vec3): number =>
    ports.reduce((most, { run }) => Math.max(most, spread(run.spans[0], run.section, axis)), 0);
  const halves = axes.map((axis) => reachAlong(axis) + (builder.isCompact ? 0 : lip / 12));
  const pair = builder.findRun();
  const reachOf = (port: Port): number => {
    const box = axes.reduce((total, axis, i) => total + halves[i] * Math.abs(dot(axis, port.outward)), 0);
    const widest = port === lead || pair?.includes(port) ? 2 * halves[2] : port.run.size;
    const flare = builder.isCompact ? 0 : FLARE * widest;
    return reachWithin(port, Math.max(box, builder.crotchOf(port)) + flare + 1.5 * port.mouth.half);
  };

  const isDuct = lead.run.shape.section === 'box';
  const ductName = ports.length > 2 ? `duct ${builder.shapeName}` : pair ? 'duct transition' : 'duct corner box';
  builder.list(isDuct ? ductName : 'junction box');
  // On a straight run, the box is the whole length of the fitting.
  const isSleeve = isDuct && !builder.isCompact && pair?.[0] === lead && ports.length > 2;
  const [ahead, behind] = isSleeve ? pair.map((port) => Math.max(halves[2], reachOf(port))) : [halves[2], halves[2]];
  const finish = lead.run.palette.casting;
  builder.draw(lead, 0, (jig) => {
    jig.put('box', finish, [0, 0, (ahead - behind) / 2], [2 * halves[0], 2 * halves[1], ahead + behind]);
    jig.encloseInBox();
  });
  for (const port of ports) {
    const reach = reachOf(port);
    const face = axes.findIndex((axis) => Math.abs(dot(axis, port.outward)) > SQUARE_ON);
    const skin = face === 2 ? (dot(port.outward, lead.outward) > 0 ? ahead : behind) : (halves[face] ?? 0);
    if (isSleeve && (face === 0 || face === 1) && !port.run.section.round) addFlare(builder, port, skin, reach);
    builder.close(port, reach, Math.min(reach, Math.max(0, skin - lip / 4)));
  }
}

/** Pipes and conduits that leave a tray end in a gland box on its rail. The tray itself is not cut. */
export function makeTrayOutlets(builder: FittingBuilder): void {
  const [lead] = builder.ports;
  const widest = builder.ports.reduce((most, { isEnd, run }) => Math.max(most, isEnd ? run.size : 0), 0);
  for (const port of builder.ports) {
    if (!port.isEnd) {
      builder.take(port, 0, 1.5 * widest);
      continue;
    }
    const { section, size } = port.run;
    const skin = spread(lead.run.spans[0], lead.run.section, port.outward);
    const [rim, depth] = [0.5 * Math.min(section.width, section.height), 0.6 * size];
    builder.list('tray outlet');
    builder.draw(port, skin, (jig) => {
      jig.put('box', lead.run.palette.body, [0, 0, 0.4 * depth], [section.width + rim, section.height + rim, depth]);
      jig.encloseInBox();
    });
    const reach = reachWithin(port, skin + 0.9 * depth + port.mouth.half);
    builder.close(port, reach, Math.min(reach, skin + depth / 2));
  }
}
